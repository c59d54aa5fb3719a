#include "program.h"

enum { SEARCHES = 2000, VERTICES_PER_RANK = 50000, DEGREE = 4, REACH = 200, UNSEEN = -1, VISITS = 1, SUMMARY = 2 };
enum { EDGES = VERTICES_PER_RANK * DEGREE, CAPACITY = 2 * REACH * DEGREE };

/* It travels as bytes, where Java sends an object. */
typedef struct {
    int reached;
    long total_distance;
} Summary;

static int edge_owners[EDGES], edge_ends[EDGES], distances[VERTICES_PER_RANK], queue[VERTICES_PER_RANK], queued;
static int (*outgoing)[CAPACITY], (*incoming)[CAPACITY];

static int neighbour(int vertex, int edge) {
    int ahead = edge == 0 ? 1 : 1 + random_bits((long) vertex * DEGREE + edge) % REACH;
    return (vertex + ahead) % (ranks * VERTICES_PER_RANK);
}

static void visit(const int *vertices, int count, int level) {
    for (int i = 0; i < count; i++) {
        if (distances[vertices[i]] == UNSEEN) {
            distances[vertices[i]] = level;
            queue[queued++] = vertices[i];
        }
    }
}

static void expand(int first, int *counts) {
    memset(counts, 0, ranks * sizeof(int));
    for (int i = first; i < queued; i++) {
        for (int edge = queue[i] * DEGREE; edge < (queue[i] + 1) * DEGREE; edge++) {
            outgoing[edge_owners[edge]][counts[edge_owners[edge]]++] = edge_ends[edge];
        }
    }
}

static void exchange(const int *counts, int level) {
    MPI_Request receives[ranks - 1], sends[ranks - 1];
    MPI_Status arrived[ranks - 1];
    for (int i = 0; i < ranks - 1; i++) {
        int peer = (rank + 1 + i) % ranks;
        MPI_Irecv(incoming[i], CAPACITY, MPI_INT, peer, VISITS, WORLD, &receives[i]);
        MPI_Isend(outgoing[peer], counts[peer], MPI_INT, peer, VISITS, WORLD, &sends[i]);
    }
    visit(outgoing[rank], counts[rank], level);
    MPI_Waitall(ranks - 1, receives, arrived);
    for (int i = 0, count; i < ranks - 1; i++) {
        MPI_Get_count(&arrived[i], MPI_INT, &count);
        visit(incoming[i], count, level);
    }
    MPI_Waitall(ranks - 1, sends, MPI_STATUSES_IGNORE);
}

static Summary search_from(int source) {
    for (int i = 0; i < VERTICES_PER_RANK; i++) distances[i] = UNSEEN;
    queued = 0;
    if (source % ranks == rank) visit((int[]) {source / ranks}, 1, 0);
    long total_distance = 0;
    for (int level = 1, expanded = 0, frontier = 1; frontier > 0; level++) {
        int counts[ranks];
        expand(expanded, counts);
        expanded = queued;
        exchange(counts, level);
        total_distance += (long) level * (queued - expanded);
        MPI_Allreduce((int[]) {queued - expanded}, &frontier, 1, MPI_INT, MPI_SUM, WORLD);
    }
    return (Summary) {queued, total_distance};
}

static long collect(Summary summary) {
    if (rank != 0) {
        MPI_Send(&summary, sizeof summary, MPI_BYTE, 0, SUMMARY, WORLD);
        return 0;
    }
    long total = 0;
    for (int peer = 0; peer < ranks; peer++) {
        if (peer > 0) MPI_Recv(&summary, sizeof summary, MPI_BYTE, peer, SUMMARY, WORLD, MPI_STATUS_IGNORE);
        if (summary.reached != VERTICES_PER_RANK) fail("a search missed vertices");
        total += summary.total_distance;
    }
    return total;
}

static void check_alone(int source) {
    int vertices = ranks * VERTICES_PER_RANK, *expected = calloc(vertices, sizeof(int)), *found = calloc(vertices, sizeof(int));
    for (int i = 0; i < vertices; i++) expected[i] = UNSEEN;
    expected[source] = 0;
    found[0] = source;
    for (int head = 0, tail = 1; head < tail; head++) {
        int vertex = found[head];
        if (vertex % ranks == rank && distances[vertex / ranks] != expected[vertex]) fail("a distance is wrong");
        for (int edge = 0; edge < DEGREE; edge++) {
            int end = neighbour(vertex, edge);
            if (expected[end] == UNSEEN) {
                expected[end] = expected[vertex] + 1;
                found[tail++] = end;
            }
        }
    }
}

int main(int argc, char **argv) {
    start(argc, argv);
    outgoing = calloc(ranks, sizeof *outgoing);
    incoming = calloc(ranks, sizeof *incoming);
    for (int edge = 0; edge < EDGES; edge++) {
        int end = neighbour(edge / DEGREE * ranks + rank, edge % DEGREE);
        edge_owners[edge] = end % ranks;
        edge_ends[edge] = end / ranks;
    }
    long checksum = 0;
    int source = 0;
    for (int search = 0, searches = scaled(SEARCHES); search < searches; search++) {
        source = random_bits(search) % (ranks * VERTICES_PER_RANK);
        checksum += collect(search_from(source));
    }
    check_alone(source);
    return finish(checksum % MODULUS);
}

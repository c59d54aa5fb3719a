/* PingPongKernels and QueueKernels. Ranks 0 and 1 talk. */
#include "twin.h"

enum { WINDOW = 64, STRIDE = 16 };

#define PEER (1 - rank)
#define IGNORE MPI_STATUS_IGNORE

static MPI_Request *requests;
static int slots, signal_tag;

static int from_peer(long i) { return pattern(PEER, i); }
static int from_first(long i) { return pattern(0, i); }
static int at_receiver(long i) { return rank == 1 ? pattern(0, i) : UNTOUCHED; }

static void open_pair(void) { allocate(count, count), operations = 2; }
static void open_echo(void) { allocate(-1, count), operations = 2; }
static void open_exchange(void) { allocate(count, count); }

static void ping_pong(void) {
    if (rank == 0) write_out(), MPI_Send(out, count, type, 1, 0, WORLD);
    MPI_Recv(in, count, type, PEER, 0, WORLD, IGNORE);
    read_in();
    if (rank == 1) write_out(), MPI_Send(out, count, type, 0, 0, WORLD);
}

static void synchronous(void) {
    if (rank == 0) write_out(), MPI_Ssend(out, count, type, 1, 0, WORLD);
    MPI_Recv(in, count, type, PEER, 0, WORLD, IGNORE);
    read_in();
    if (rank == 1) write_out(), MPI_Ssend(out, count, type, 0, 0, WORLD);
}

static void exchange(void) {
    write_out();
    MPI_Sendrecv(out, count, type, PEER, 0, in, count, type, PEER, 0, WORLD, IGNORE);
    read_in();
}

static void probe(void) {
    MPI_Status status;
    if (rank == 0) write_out(), MPI_Send(out, count, type, 1, 0, WORLD);
    MPI_Probe(MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &status);
    MPI_Recv(in, count, type, status.MPI_SOURCE, status.MPI_TAG, WORLD, IGNORE);
    read_in();
    if (rank == 1) write_out(), MPI_Send(out, count, type, 0, 0, WORLD);
}

static void matched_probe(void) {
    MPI_Message message;
    if (rank == 0) write_out(), MPI_Send(out, count, type, 1, 0, WORLD);
    MPI_Mprobe(PEER, 0, WORLD, &message, IGNORE);
    MPI_Mrecv(in, count, type, &message, IGNORE);
    read_in();
    if (rank == 1) write_out(), MPI_Send(out, count, type, 0, 0, WORLD);
}

static MPI_Request turns[2];

static void open_persistent(void) {
    open_pair();
    MPI_Send_init(out, count, type, PEER, 0, WORLD, &turns[rank]);
    MPI_Recv_init(in, count, type, PEER, 0, WORLD, &turns[PEER]);
}

static void persistent(void) {
    for (int i = 0; i < 2; i++) {
        if (i == rank) write_out();
        MPI_Start(&turns[i]), MPI_Wait(&turns[i], IGNORE);
        if (i != rank) read_in();
    }
}

static void close_persistent(void) { MPI_Request_free(&turns[0]), MPI_Request_free(&turns[1]); }

static void open_derived(int blocks, int stride, MPI_Datatype block, int block_extent) {
    allocate(-1, (long) blocks * stride * block_extent);
    MPI_Type_vector(blocks, 1, stride, block, &type);
    MPI_Type_commit(&type);
    count = 1;
    operations = 2;
}

static void open_strided(void) { open_derived(count, STRIDE, MPI_DOUBLE, 1); }
static int strided(long i) { return pattern(i % STRIDE ? rank : 0, i); }

static void open_nested(void) {
    MPI_Datatype block;
    MPI_Type_indexed(2, (int[]) {1, 2}, (int[]) {0, 2}, MPI_DOUBLE, &block);
    open_derived(count / 3, 2, block, 4);
    MPI_Type_free(&block);
}

static int nested(long i) { return pattern(i % 8 < 4 && i % 8 != 1 ? 0 : rank, i); }
static void close_derived(void) { MPI_Type_free(&type); }

static void open_slots(int how_many) {
    signal_tag = operations = slots = how_many;
    allocate((long) slots * count, (long) slots * count);
    requests = malloc(slots * sizeof(MPI_Request));
}

static void open_stream(void) { open_slots(WINDOW); }

/* The size of a queue's case is its depth, and each message is one double. */
static void open_queue(void) { type = MPI_DOUBLE, width = 8, count = 1, open_slots(size); }
static void close_slots(void) { free(requests); }
static char *slot(char *buffer, int i) { return buffer + (long) i * count * width; }
static char *written(int i) { return write_lines(slot(out, i), count), slot(out, i); }

static void signal_from(int sender) {
    if (rank == sender) MPI_Send(out, 0, type, PEER, signal_tag, WORLD);
    else MPI_Recv(in, 0, type, PEER, signal_tag, WORLD, IGNORE);
}

static void read_and_answer(void) {
    for (int i = 0; rank == 1 && i < slots; i++) read_lines(slot(in, i), count);
    signal_from(1);
}

static void stream(void) {
    for (int i = 0; i < slots; i++) {
        if (rank == 0) MPI_Isend(written(i), count, type, 1, 0, WORLD, &requests[i]);
        else MPI_Irecv(slot(in, i), count, type, 0, 0, WORLD, &requests[i]);
    }
    MPI_Waitall(slots, requests, MPI_STATUSES_IGNORE);
    read_and_answer();
}

static void post_then_send_in_reverse(void) {
    for (int i = 0; rank == 1 && i < slots; i++) MPI_Irecv(slot(in, i), 1, type, 0, i, WORLD, &requests[i]);
    signal_from(1);
    for (int i = slots - 1; rank == 0 && i >= 0; i--) MPI_Send(written(i), 1, type, 1, i, WORLD);
}

static void match(void) {
    post_then_send_in_reverse();
    if (rank == 1) MPI_Waitall(slots, requests, MPI_STATUSES_IGNORE);
    read_and_answer();
}

static void wait_any(void) {
    post_then_send_in_reverse();
    for (int i = 0, index; rank == 1 && i < slots; i++) MPI_Waitany(slots, requests, &index, IGNORE);
    read_and_answer();
}

static void unexpected(void) {
    for (int i = 0; rank == 0 && i < slots; i++) MPI_Isend(written(i), 1, type, 1, i, WORLD, &requests[i]);
    signal_from(0);
    for (int i = slots - 1; rank == 1 && i >= 0; i--) MPI_Recv(slot(in, i), 1, type, 0, i, WORLD, IGNORE);
    if (rank == 0) MPI_Waitall(slots, requests, MPI_STATUSES_IGNORE);
    read_and_answer();
}

const Kernel point_to_point[] = {
    {"latency", open_pair, ping_pong, from_peer},
    {"echo", open_echo, ping_pong, from_first},
    {"ssend", open_pair, synchronous, from_peer},
    {"sendrecv", open_exchange, exchange, from_peer},
    {"probe", open_pair, probe, from_peer},
    {"mprobe", open_pair, matched_probe, from_peer},
    {"persistent", open_persistent, persistent, from_peer, close_persistent},
    {"strided", open_strided, ping_pong, strided, close_derived},
    {"nested", open_nested, ping_pong, nested, close_derived},
    {"stream", open_stream, stream, at_receiver, close_slots},
    {"match", open_queue, match, at_receiver, close_slots},
    {"waitany", open_queue, wait_any, at_receiver, close_slots},
    {"unexpected", open_queue, unexpected, at_receiver, close_slots},
    {NULL},
};

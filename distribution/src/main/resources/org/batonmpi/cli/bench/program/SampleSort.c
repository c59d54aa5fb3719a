#include "program.h"

enum { SORTS = 70000, RECORDS = 1000, FIELDS = 128, SAMPLES = 32, KEY_BITS = 16, ID = 0, KEY = 1 };

static int *table, *outgoing, records = RECORDS;

static void find_starts(const int *counts, int length, int *starts) {
    starts[0] = 0;
    for (int i = 1; i < length; i++) starts[i] = starts[i - 1] + counts[i - 1];
}

static void find_order(const int *keys, int length, int *order) {
    int next[length];
    for (int i = 0; i < length; i++) order[i] = i;
    for (int shift = 0, *from = order, *to = next; shift < KEY_BITS; shift += 8, from = next, to = order) {
        int counts[256] = {0}, places[256];
        for (int i = 0; i < length; i++) counts[(keys[i] >> shift) & 255]++;
        find_starts(counts, 256, places);
        for (int i = 0; i < length; i++) to[places[(keys[from[i]] >> shift) & 255]++] = from[i];
    }
}

static void new_keys(int round, int *keys) {
    for (int i = 0; i < records; i++) {
        keys[i] = random_bits((long) round * ranks * RECORDS + table[i * FIELDS + ID]) % (1 << KEY_BITS);
        table[i * FIELDS + KEY] = keys[i];
    }
}

static void choose_bounds(const int *keys, int *bounds) {
    int samples[ranks * SAMPLES], order[ranks * SAMPLES];
    MPI_Allgather(keys, SAMPLES, MPI_INT, samples, SAMPLES, MPI_INT, WORLD);
    find_order(samples, ranks * SAMPLES, order);
    bounds[0] = 0;
    for (int r = 1; r < ranks; r++) bounds[r] = samples[order[r * SAMPLES]];
    bounds[ranks] = 1 << KEY_BITS;
}

static void redistribute(const int *keys, const int *bounds) {
    int owners[records], sent[ranks], places[ranks], received[ranks], received_at[ranks];
    memset(sent, 0, sizeof sent);
    for (int i = 0; i < records; i++) {
        owners[i] = 0;
        for (int r = 1; r < ranks; r++) owners[i] += keys[i] >= bounds[r];
        sent[owners[i]] += FIELDS;
    }
    find_starts(sent, ranks, places);
    for (int i = 0; i < records; i++) {
        memcpy(outgoing + places[owners[i]], table + i * FIELDS, FIELDS * sizeof(int));
        places[owners[i]] += FIELDS;
    }
    MPI_Alltoall(sent, 1, MPI_INT, received, 1, MPI_INT, WORLD);
    find_starts(received, ranks, received_at);
    records = (received_at[ranks - 1] + received[ranks - 1]) / FIELDS;
    find_starts(sent, ranks, places);
    MPI_Alltoallv(outgoing, sent, places, MPI_INT, table, received, received_at, MPI_INT, WORLD);
}

static int sort_locally(const int *bounds) {
    int keys[records], order[records], least = bounds[rank];
    for (int i = 0; i < records; i++) keys[i] = table[i * FIELDS + KEY];
    find_order(keys, records, order);
    for (int i = 0; i < records; i++) {
        if (keys[order[i]] < least || keys[order[i]] >= bounds[rank + 1]) fail("the keys are out of order");
        least = keys[order[i]];
    }
    return table[order[records / 2] * FIELDS + ID];
}

static void check_records(void) {
    int mine[ranks * RECORDS], copies[ranks * RECORDS];
    memset(mine, 0, sizeof mine);
    for (int first = 0; first < records * FIELDS; first += FIELDS) {
        mine[table[first + ID]]++;
        for (int field = KEY + 1; field < FIELDS; field++) {
            if (table[first + field] != table[first + ID] + field) fail("a record was damaged");
        }
    }
    MPI_Allreduce(mine, copies, ranks * RECORDS, MPI_INT, MPI_SUM, WORLD);
    for (int i = 0; i < ranks * RECORDS; i++) {
        if (copies[i] != 1) fail("a record was lost or doubled");
    }
}

int main(int argc, char **argv) {
    start(argc, argv);
    table = calloc(ranks * RECORDS * FIELDS, sizeof(int));
    outgoing = calloc(ranks * RECORDS * FIELDS, sizeof(int));
    for (int i = 0; i < RECORDS * FIELDS; i++) table[i] = rank * RECORDS + i / FIELDS + i % FIELDS;
    long checksum = 0;
    for (int round = 0, rounds = scaled(SORTS); round < rounds; round++) {
        int keys[records], bounds[ranks + 1];
        new_keys(round, keys);
        choose_bounds(keys, bounds);
        redistribute(keys, bounds);
        checksum += sort_locally(bounds);
    }
    check_records();
    return finish(checksum % MODULUS);
}

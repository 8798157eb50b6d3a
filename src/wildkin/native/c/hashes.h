/* CRC-32 for a file's checksum, and SHA-256 for a world's digest. */

static uint32_t crc32(const uint8_t *bytes, size_t size) {
    uint32_t tables[8][256], crc = ~0u; /* to take eight bytes at a time */
    for (int table = 0; table < 8; table++)
        for (uint32_t byte = 0; byte < 256; byte++) {
            uint32_t rest = table ? tables[table - 1][byte] : byte;
            for (int bit = 0; bit < 8; bit++) rest = rest >> 1 ^ (0xedb88320 & -(rest & 1));
            tables[table][byte] = rest;
        }
    for (; size >= 8; size -= 8, bytes += 8) {
        uint64_t word;
        copy(&word, bytes, 8);
        word ^= crc;
        crc = 0;
        for (int place = 0; place < 8; place++) crc ^= tables[7 - place][word >> 8 * place & 255];
    }
    while (size--) crc = crc >> 8 ^ tables[0][(crc ^ *bytes++) & 255];
    return ~crc;
}

typedef struct {
    uint32_t sums[8];
    uint8_t block[64];
    uint64_t size;
} Sha;

static const Sha SHA_START = {.sums = {
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab,
    0x5be0cd19,
}};
static const uint32_t SHA_ROUNDS[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4,
    0xab1c5ed5, 0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe,
    0x9bdc06a7, 0xc19bf174, 0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f,
    0x4a7484aa, 0x5cb0a9dc, 0x76f988da, 0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7,
    0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967, 0x27b70a85, 0x2e1b2138, 0x4d2c6dfc,
    0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85, 0xa2bfe8a1, 0xa81a664b,
    0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070, 0x19a4c116,
    0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7,
    0xc67178f2,
};

static void sha_block(Sha *sha) {
#define TURN __builtin_rotateright32
    uint32_t w[64], v[8];
    copy(w, sha->block, 64);
    copy(v, sha->sums, 32);
    for (int i = 0; i < 64; i++) {
        if (i < 16)
            w[i] = __builtin_bswap32(w[i]);
        else
            w[i] = w[i - 16] + (TURN(w[i - 15], 7) ^ TURN(w[i - 15], 18) ^ w[i - 15] >> 3) +
                   w[i - 7] + (TURN(w[i - 2], 17) ^ TURN(w[i - 2], 19) ^ w[i - 2] >> 10);
        uint32_t first = v[7] + (TURN(v[4], 6) ^ TURN(v[4], 11) ^ TURN(v[4], 25)) +
                         ((v[4] & v[5]) ^ (~v[4] & v[6])) + SHA_ROUNDS[i] + w[i];
        uint32_t second = (TURN(v[0], 2) ^ TURN(v[0], 13) ^ TURN(v[0], 22)) +
                          ((v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]));
        v[7] = v[6], v[6] = v[5], v[5] = v[4], v[4] = v[3] + first;
        v[3] = v[2], v[2] = v[1], v[1] = v[0], v[0] = first + second;
    }
    for (int i = 0; i < 8; i++) sha->sums[i] += v[i];
#undef TURN
}

static void sha_add(Sha *sha, const void *bytes, size_t size) {
    for (size_t done = 0, part; done < size; done += part) {
        part = smaller(size - done, 64 - sha->size % 64);
        copy(sha->block + sha->size % 64, (const uint8_t *)bytes + done, part);
        if ((sha->size += part) % 64 == 0) sha_block(sha);
    }
}

static void sha_add_number(Sha *sha, uint64_t number) {
    if (number > 9) sha_add_number(sha, number / 10);
    sha_add(sha, &"0123456789"[number % 10], 1);
}

static void sha_finish(Sha *sha) {
    uint64_t bits = __builtin_bswap64(8 * sha->size);
    sha_add(sha, "\x80", 1);
    while (sha->size % 64 != 56) sha_add(sha, "", 1);
    sha_add(sha, &bits, 8);
}

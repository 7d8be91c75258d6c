/* Mbed TLS hashes, seals and opens prose, and multiplies a point of an elliptic curve. */
#include <mbedtls/chachapoly.h>
#include <mbedtls/ecp.h>
#include <mbedtls/sha256.h>
#include <mbedtls/sha512.h>

#include "workload.h"

enum {
    LENGTH = 800000
};

static void multiply(const unsigned char *bytes)
{
    mbedtls_ecp_group curve;
    mbedtls_ecp_point point;
    mbedtls_mpi factor;
    mbedtls_ecp_group_init(&curve);
    mbedtls_ecp_point_init(&point);
    mbedtls_mpi_init(&factor);
    unsigned char x[48];
    require(mbedtls_ecp_group_load(&curve, MBEDTLS_ECP_DP_SECP384R1) == 0 &&
                mbedtls_mpi_read_binary(&factor, bytes, 40) == 0 &&
                mbedtls_ecp_mul(&curve, &point, &factor, &curve.G, NULL, NULL) == 0 &&
                mbedtls_mpi_write_binary(&point.X, x, sizeof x) == 0,
            "multiply");
    add_to_digest(x, sizeof x);
    mbedtls_mpi_free(&factor);
    mbedtls_ecp_point_free(&point);
    mbedtls_ecp_group_free(&curve);
}

static void work(void)
{
    static unsigned char text[LENGTH];
    static unsigned char sealed[LENGTH];
    unsigned char key[32];
    unsigned char hash[64];
    unsigned char tag[16];
    write_prose((char *)text, LENGTH);
    mbedtls_sha256_ret(text, LENGTH, key, 0);
    mbedtls_chachapoly_context cipher;
    mbedtls_chachapoly_init(&cipher);
    mbedtls_chachapoly_setkey(&cipher, key);
    mbedtls_chachapoly_encrypt_and_tag(&cipher, LENGTH, key, NULL, 0, text, sealed, tag);
    require(mbedtls_chachapoly_auth_decrypt(&cipher, LENGTH, key, NULL, 0, tag, sealed, text) == 0,
            "open");
    mbedtls_sha512_ret(sealed, LENGTH, hash, 0);
    multiply(hash);
    multiply(hash + 20);
}

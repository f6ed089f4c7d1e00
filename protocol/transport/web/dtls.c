#include "protocol/transport/web/dtls.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/transport/transport.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/base/text.h"
#include "shared/math/scalar.h"

enum {
    RECORD_HEADER_BYTES = 13,
    CERTIFICATE_LIFE_S = 365 * 24 * 3600,
    RESEND_US = 300 * 1000, /* OpenSSL would start at a second, and double it. */
};

struct Dtls {
    SSL *ssl;
    bool failed;
    char peer_fingerprint[DTLS_FINGERPRINT_BYTES];
    PacketHandler *transmit;
    PacketHandler *deliver;
    void *context;
    const uint8_t *unread;
    size_t unread_size;
};

static struct {
    SSL_CTX *settings;
    BIO_METHOD *datagrams;
    char fingerprint[DTLS_FINGERPRINT_BYTES];
} process;

static bool take_fingerprint(const X509 *certificate, char text[DTLS_FINGERPRINT_BYTES])
{
    uint8_t digest[EVP_MAX_MD_SIZE];
    unsigned size = 0;
    return X509_digest(certificate, EVP_sha256(), digest, &size) == 1 &&
           OPENSSL_buf2hexstr_ex(text, DTLS_FINGERPRINT_BYTES, NULL, digest, size, ':') == 1;
}

static int verify_peer(X509_STORE_CTX *store, void *unused)
{
    (void)unused;
    const SSL *ssl = X509_STORE_CTX_get_ex_data(store, SSL_get_ex_data_X509_STORE_CTX_idx());
    const Dtls *dtls = SSL_get_app_data(ssl);
    char shown[DTLS_FINGERPRINT_BYTES];
    return take_fingerprint(X509_STORE_CTX_get0_cert(store), shown) &&
           text_equal_ignoring_case(shown, dtls->peer_fingerprint);
}

static int on_write(BIO *bio, const char *data, int size)
{
    const Dtls *dtls = BIO_get_data(bio);
    dtls->transmit(dtls->context, (const uint8_t *)data, (size_t)size);
    return size;
}

static int on_read(BIO *bio, char *buffer, int capacity)
{
    Dtls *dtls = BIO_get_data(bio);
    const int size = min_int((int)dtls->unread_size, capacity);
    BIO_clear_retry_flags(bio);
    if (size == 0) {
        BIO_set_retry_read(bio);
        return -1;
    }
    memcpy(buffer, dtls->unread, (size_t)size);
    dtls->unread_size = 0;
    return size;
}

static long on_control(BIO *bio, int command, long number, void *pointer)
{
    (void)bio;
    (void)number;
    (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

static unsigned choose_resend(SSL *ssl, unsigned last_us)
{
    (void)ssl;
    return last_us + RESEND_US;
}

static void use_new_certificate(SSL_CTX *settings)
{
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "EC", "P-256");
    X509 *certificate = X509_new();
    REQUIRE(key != NULL && certificate != NULL);
    X509_NAME *name = X509_get_subject_name(certificate);
    X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const uint8_t *)"Sightline", -1, -1, 0);
    X509_set_issuer_name(certificate, name);
    X509_set_version(certificate, X509_VERSION_3);
    ASN1_INTEGER_set(X509_get_serialNumber(certificate), 1);
    X509_gmtime_adj(X509_getm_notBefore(certificate), -CERTIFICATE_LIFE_S);
    X509_gmtime_adj(X509_getm_notAfter(certificate), CERTIFICATE_LIFE_S);
    X509_set_pubkey(certificate, key);
    REQUIRE(X509_sign(certificate, key, EVP_sha256()) > 0 &&
            take_fingerprint(certificate, process.fingerprint) &&
            SSL_CTX_use_certificate(settings, certificate) == 1 &&
            SSL_CTX_use_PrivateKey(settings, key) == 1);
    X509_free(certificate);
    EVP_PKEY_free(key);
}

const char *dtls_fingerprint(void)
{
    if (process.settings != NULL) {
        return process.fingerprint;
    }
    SSL_CTX *settings = process.settings = SSL_CTX_new(DTLS_method());
    process.datagrams = BIO_meth_new(BIO_TYPE_SOURCE_SINK, "datagrams");
    REQUIRE(settings != NULL && process.datagrams != NULL);
    BIO_meth_set_write(process.datagrams, on_write);
    BIO_meth_set_read(process.datagrams, on_read);
    BIO_meth_set_ctrl(process.datagrams, on_control);
    SSL_CTX_set_min_proto_version(settings, DTLS1_2_VERSION);
    SSL_CTX_set_cipher_list(settings,
                            "ECDHE-ECDSA-AES128-GCM-SHA256:ECDHE-ECDSA-CHACHA20-POLY1305");
    SSL_CTX_set_options(settings, SSL_OP_NO_QUERY_MTU | SSL_OP_NO_TICKET | SSL_OP_NO_RENEGOTIATION);
    SSL_CTX_set_session_cache_mode(settings, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_verify(settings, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, NULL);
    SSL_CTX_set_cert_verify_callback(settings, verify_peer, NULL);
    use_new_certificate(settings);
    return process.fingerprint;
}

bool dtls_recognises(const uint8_t *data, size_t size)
{
    return size >= RECORD_HEADER_BYTES && data[0] >= SSL3_RT_CHANGE_CIPHER_SPEC &&
           data[0] <= SSL3_RT_APPLICATION_DATA && data[1] == DTLS1_VERSION_MAJOR &&
           (data[2] == (DTLS1_2_VERSION & 0xFF) || data[2] == (DTLS1_VERSION & 0xFF));
}

Dtls *dtls_create(bool is_server, const char *peer_fingerprint, PacketHandler *transmit,
                  PacketHandler *deliver, void *context)
{
    (void)dtls_fingerprint();
    Dtls *dtls = NEW(Dtls);
    *dtls = (Dtls){SSL_new(process.settings), .transmit = transmit, .deliver = deliver,
                   .context = context};
    text_copy(dtls->peer_fingerprint, sizeof dtls->peer_fingerprint, peer_fingerprint);
    BIO *bio = BIO_new(process.datagrams);
    REQUIRE(dtls->ssl != NULL && bio != NULL);
    BIO_set_data(bio, dtls);
    BIO_set_init(bio, 1);
    SSL_set_bio(dtls->ssl, bio, bio);
    SSL_set_app_data(dtls->ssl, dtls);
    SSL_set_mtu(dtls->ssl, TRANSPORT_DATAGRAM_BYTES_MAX);
    DTLS_set_timer_cb(dtls->ssl, choose_resend);
    (is_server ? SSL_set_accept_state : SSL_set_connect_state)(dtls->ssl);
    return dtls;
}

void dtls_destroy(Dtls *dtls)
{
    SSL_free(dtls->ssl);
    free(dtls);
}

bool dtls_is_open(const Dtls *dtls)
{
    return !dtls->failed && SSL_is_init_finished(dtls->ssl);
}

static void note_result(Dtls *dtls, int result)
{
    if (result <= 0 && SSL_get_error(dtls->ssl, result) != SSL_ERROR_WANT_READ) {
        dtls->failed = true;
        ERR_clear_error();
    }
}

void dtls_take(Dtls *dtls, const uint8_t *data, size_t size)
{
    dtls->unread = data;
    dtls->unread_size = size;
    for (int count = 1; count > 0 && !dtls->failed;) {
        uint8_t plain[2 * TRANSPORT_DATAGRAM_BYTES_MAX];
        count = SSL_read(dtls->ssl, plain, sizeof plain);
        note_result(dtls, count);
        if (count > 0) {
            dtls->deliver(dtls->context, plain, (size_t)count);
        }
    }
    dtls->unread_size = 0;
}

void dtls_send(Dtls *dtls, const void *data, size_t size)
{
    if (dtls_is_open(dtls)) {
        note_result(dtls, SSL_write(dtls->ssl, data, (int)size));
    }
}

void dtls_maintain(Dtls *dtls)
{
    if (!dtls->failed && !SSL_is_init_finished(dtls->ssl)) {
        note_result(dtls, SSL_do_handshake(dtls->ssl)); /* Which also resends. */
    }
}

/* Duktape runs a script that touches most of the engine. */
#include "../wrappers/duktape.c"

#include "workload.h"

static const char script[] =
    "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }\n"
    "print('fib', fib(17));\n"
    "var primes = [];\n"
    "for (var n = 2; primes.length < 200; n++)\n"
    "    if (primes.every(function (p) { return n % p; })) primes.push(n);\n"
    "print('primes', primes.slice(-3).join(' '), primes.reduce(function (a, b) { return a ^ b; "
    "}));\n"
    "var words = 'pack my box with five dozen liquor jugs'.split(/\\s+/).sort();\n"
    "print(words, words.join('').replace(/([aeiou])(.)/g, '$2$1').toUpperCase());\n"
    "var tree = {list: [1, 2.5e-7, null, true, 'caf\\u00e9'], nested: {deep: [[], {}]}};\n"
    "print(JSON.stringify(JSON.parse(JSON.stringify(tree, null, 2))));\n"
    "print(Duktape.enc('base64', CBOR.encode(tree)), Duktape.enc('hex', 'bytes'));\n"
    "print((1 / 3).toFixed(12), (255.5).toString(16), parseFloat('6.02e23'), Math.sqrt(2));\n"
    "print(new Date(Date.UTC(2001, 1, 3, 4, 5, 6)).toISOString(), encodeURI('a b/\\u00fc'));\n"
    "for (var i = 0; i < 3; i++) {\n"
    "    try { [function () { null.x; }, function () { eval('1 +'); }, fib.bind(0, 3)][i](); }\n"
    "    catch (error) { print(error.name); } finally { print('finally', i); }\n"
    "}\n"
    "var view = new DataView(new ArrayBuffer(8));\n"
    "view.setFloat64(0, -1.25);\n"
    "print(view.getUint32(0), Array.prototype.join.call(new Uint8Array(view.buffer)));\n"
    "var proxy = new Proxy({}, {get: function (target, key) { return key + key; }});\n"
    "var counts = {get size() { return Object.keys(this).length; }};\n"
    "for (i = 0; i < 3000; i++) counts['k' + i * i % 97] = {index: i, text: String(i << 3)};\n"
    "Duktape.gc();\n"
    "print(proxy.ab, counts.size, counts.k4.text);\n"
    "var thread = new Duktape.Thread(function (x) { for (;;) x = Duktape.Thread.yield(x * 2); });\n"
    "print(Duktape.Thread.resume(thread, 4), Duktape.Thread.resume(thread, 21));\n";

static duk_ret_t print(duk_context *context)
{
    duk_push_string(context, " ");
    duk_insert(context, 0);
    duk_join(context, duk_get_top(context) - 1);
    duk_size_t length = 0;
    const char *text = duk_to_lstring(context, -1, &length);
    add_to_digest(text, length);
    puts(text);
    return 0;
}

static void work(void)
{
    duk_context *context = duk_create_heap_default();
    duk_push_c_function(context, print, DUK_VARARGS);
    duk_put_global_string(context, "print");
    if (duk_peval_string(context, script) != 0) {
        puts(duk_safe_to_string(context, -1));
        exit(1);
    }
    duk_destroy_heap(context);
}

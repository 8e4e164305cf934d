// Preloaded, it gives jackd the fault of PipeWire 1.0.0 to 1.0.3: all MIDI inputs share one buffer.
#include <dlfcn.h>
#include <jack/jack.h>
#include <stdint.h>
#include <string.h>

static void *(*real_get_buffer)(jack_port_t *, jack_nframes_t);

__attribute__((constructor)) static void find_real(void) {
    void *symbol = dlsym(RTLD_NEXT, "jack_port_get_buffer");
    memcpy(&real_get_buffer, &symbol, sizeof symbol);
}

void *jack_port_get_buffer(jack_port_t *port, jack_nframes_t frames) {
    static _Alignas(16) uint8_t shared[32768];
    void *own = real_get_buffer(port, frames);
    return own && strstr(jack_port_name(port), ":midi_in") ? memcpy(shared, own, sizeof shared)
                                                           : own;
}

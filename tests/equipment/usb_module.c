// usb_module MAKER PRODUCT INTERVAL_MS: a class-compliant USB MIDI drum module, on the kernel's
// dummy host controller. It is plugged in while it runs, and strikes its snare on a steady grid.
#include <fcntl.h>
#include <linux/usb/ch9.h>
#include <linux/usb/gadgetfs.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { TO_HOST = 0x81, FROM_HOST = 0x02, FULL_SPEED = 64, HIGH_SPEED = 512, CLASS = 0x24 };

#define NS_PER_S 1000000000LL
#define BULK(address, size)                                                                        \
    USB_DT_ENDPOINT, address, USB_ENDPOINT_XFER_BULK, (size) % 256, (size) / 256, 0

// clang-format off
#define CONFIGURATION(size)                                                                        \
    9, USB_DT_CONFIG, 101, 0, 2, 1, 0, 0xC0, 1,                                                    \
    9, USB_DT_INTERFACE, 0, 0, 0, USB_CLASS_AUDIO, 1, 0, 0, /* control */                          \
    9, CLASS, 1, 0, 1, 9, 0, 1, 1,                                                                 \
    9, USB_DT_INTERFACE, 1, 0, 2, USB_CLASS_AUDIO, 3, 0, 0, /* MIDI */                             \
    7, CLASS, 1, 0, 1, 65, 0,                                                                      \
    6, CLASS, 2, 1, 1, 0,          6, CLASS, 2, 2, 2, 0,          /* the jacks in */               \
    9, CLASS, 3, 1, 3, 1, 2, 1, 0, 9, CLASS, 3, 2, 4, 1, 1, 1, 0, /* and out */                    \
    9, BULK(FROM_HOST, size), 0, 0, 5, CLASS + 1, 1, 1, 1,                                         \
    9, BULK(TO_HOST, size), 0, 0,   5, CLASS + 1, 1, 1, 3

static const uint8_t DESCRIPTORS[] = {
    0, 0, 0, 0, CONFIGURATION(FULL_SPEED), CONFIGURATION(HIGH_SPEED),
    18, USB_DT_DEVICE, 0, 2, 0, 0, 0, 64, 0x6B, 0x1D, 0x04, 0x01, 0, 1, 1, 2, 0, 1};
// clang-format on

static int64_t interval_ns;

static int open_endpoint(const char *path, uint8_t address) {
    const uint8_t descriptors[] = {
        1, 0, 0, 0, 7, BULK(address, FULL_SPEED), 7, BULK(address, HIGH_SPEED)};
    const int endpoint = open(path, O_RDWR | O_CLOEXEC);
    if (write(endpoint, descriptors, sizeof descriptors) < 0) {
        perror(path);
        exit(1);
    }
    return endpoint;
}

// As on a real module, a stroke waits in its buffer until the host asks for it.
static void *drum(void *unused) {
    static const uint8_t STROKE[] = {0x09, 0x99, 38, 100, 0x08, 0x89, 38, 64};
    const int endpoint = open_endpoint("/dev/gadget/ep1in-bulk", TO_HOST);
    pthread_setschedparam(pthread_self(), SCHED_FIFO, &(struct sched_param){90});
    do {
        struct timespec now;
        clock_gettime(CLOCK_MONOTONIC, &now);
        const int64_t due_ns =
            ((now.tv_sec * NS_PER_S + now.tv_nsec) / interval_ns + 1) * interval_ns;
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME,
                        &(struct timespec){due_ns / NS_PER_S, due_ns % NS_PER_S}, NULL);
    } while (write(endpoint, STROKE, sizeof STROKE) != 0);
    return unused;
}

// Says on standard error which notes it is sent.
static void *report_notes(void *unused) {
    const int endpoint = open_endpoint("/dev/gadget/ep2out-bulk", FROM_HOST);
    uint8_t packets[HIGH_SPEED];
    for (ssize_t size; (size = read(endpoint, packets, sizeof packets)) >= 0;) {
        for (ssize_t i = 0; i + 3 < size; i += 4) {
            fprintf(stderr, "got %02x %d\n", packets[i + 1], packets[i + 2]);
        }
    }
    return unused;
}

static ssize_t send_string(int control, const char *text, size_t most) {
    uint8_t bytes[256] = {4, USB_DT_STRING, 0x09, 0x04}; // with no text: the one language
    for (size_t i = 0; text[i] && i < 100; i++) {
        bytes[0] = (uint8_t)(4 + 2 * i);
        bytes[2 + 2 * i] = (uint8_t)text[i];
        bytes[3 + 2 * i] = 0;
    }
    return write(control, bytes, bytes[0] < most ? bytes[0] : most);
}

// An empty transfer the wrong way refuses a request, and one the right way accepts it.
static ssize_t answer(int control, const struct usb_ctrlrequest *request, char *const strings[]) {
    static bool configured;
    const unsigned index = request->wValue & 0xFFU;
    if (request->bRequest == USB_REQ_GET_DESCRIPTOR && request->wValue >> 8 == USB_DT_STRING &&
        index < 3) {
        return send_string(control, index ? strings[index] : "", request->wLength);
    }
    if (request->bRequest == USB_REQ_SET_CONFIGURATION && index && !configured) {
        pthread_t thread;
        configured = !pthread_create(&thread, NULL, drum, NULL) &&
                     !pthread_create(&thread, NULL, report_notes, NULL);
    }
    char none = 0;
    return request->bRequest == USB_REQ_SET_CONFIGURATION ||
                   request->bRequest == USB_REQ_SET_INTERFACE || request->bRequestType & USB_DIR_IN
               ? read(control, &none, 0)
               : write(control, &none, 0);
}

int main(int argc, char *argv[]) {
    const int control = argc == 4 ? open("/dev/gadget/dummy_udc", O_RDWR | O_CLOEXEC) : -1;
    if (control < 0 || write(control, DESCRIPTORS, sizeof DESCRIPTORS) < 0) {
        perror("usb_module");
        return 1;
    }
    interval_ns = strtol(argv[3], NULL, 10) * 1000000;
    for (;;) {
        struct usb_gadgetfs_event event;
        if (read(control, &event, sizeof event) > 0 && event.type == GADGETFS_SETUP) {
            answer(control, &event.u.setup, argv);
        }
    }
}

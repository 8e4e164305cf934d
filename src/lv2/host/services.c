#include "src/lv2/host/services.h"

#include <lv2/atom/atom.h>
#include <lv2/buf-size/buf-size.h>
#include <lv2/parameters/parameters.h>
#include <lv2/state/state.h>
#include <stdio.h>

static LV2_URID on_map(LV2_URID_Map_Handle handle, const char *uri) {
    (void)handle;
    return g_quark_from_string(uri);
}

static const char *on_unmap(LV2_URID_Unmap_Handle handle, LV2_URID urid) {
    (void)handle;
    return g_quark_to_string(urid);
}

// Nothing is printed. The last words are kept, since they often say why a plugin would not start.
PRINTF_LIKE(3, 0)
static int on_vprintf(LV2_Log_Handle handle, LV2_URID type, const char *format, va_list arguments) {
    (void)type;
    Services *services = handle;
    return services->listens
               ? vsnprintf(services->last_words, sizeof services->last_words, format, arguments)
               : 0;
}

PRINTF_LIKE(3, 4)
static int on_printf(LV2_Log_Handle handle, LV2_URID type, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = on_vprintf(handle, type, format, arguments);
    va_end(arguments);
    return length;
}

static LV2_Worker_Status send_work(Queue *queue, uint32_t size, const void *data) {
    Work work = {.size = size};
    if (size > 0 && size <= WORK_BYTES) {
        memcpy(work.bytes, data, size);
    }
    return size <= WORK_BYTES && queue_push(queue, &work) ? LV2_WORKER_SUCCESS
                                                          : LV2_WORKER_ERR_NO_SPACE;
}

static LV2_Worker_Status on_schedule(LV2_Worker_Schedule_Handle handle, uint32_t size,
                                     const void *data) {
    Services *services = handle;
    const LV2_Worker_Status status = send_work(&services->requests, size, data);
    if (services->threaded) {
        sem_post(&services->wake);
    }
    return status;
}

static LV2_Worker_Status on_respond(LV2_Worker_Respond_Handle handle, uint32_t size,
                                    const void *data) {
    return send_work(&((Services *)handle)->responses, size, data);
}

static void do_work(Services *services) {
    for (const Work *work = queue_peek(&services->requests); work;
         work = queue_peek(&services->requests)) {
        services->worker->work(services->handle, on_respond, services, work->size, work->bytes);
        queue_drop(&services->requests);
    }
}

static void *work_on(void *data) {
    Services *services = data;
    while (!services->ending) {
        do_work(services);
        sem_wait(&services->wake);
    }
    return NULL;
}

bool services_end_run(Services *services) {
    bool answered = false;
    if (!services->worker) {
        return false;
    }
    if (!services->threaded) {
        do_work(services);
    }
    for (int n = 0; n < WORK_QUEUE_LENGTH && queue_peek(&services->responses); n++) {
        const Work *work = queue_peek(&services->responses);
        services->worker->work_response(services->handle, work->size, work->bytes);
        queue_drop(&services->responses);
        answered = true;
    }
    if (services->worker->end_run) {
        services->worker->end_run(services->handle);
    }
    return answered;
}

static void set_options(Services *services) {
    const char *const keys[] = {LV2_PARAMETERS__sampleRate, LV2_BUF_SIZE__minBlockLength,
                                LV2_BUF_SIZE__maxBlockLength, LV2_BUF_SIZE__sequenceSize};
    const void *const values[] = {&services->rate_hz, &services->least_frames,
                                  &services->most_frames, &services->sequence_bytes};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const LV2_URID type = g_quark_from_string(i == 0 ? LV2_ATOM__Float : LV2_ATOM__Int);
        services->options[i] =
            (LV2_Options_Option){LV2_OPTIONS_INSTANCE, 0,    g_quark_from_string(keys[i]),
                                 sizeof(int32_t),      type, values[i]};
    }
}

void services_init(Services *services, uint32_t rate_hz) {
    QUEUE_INIT(&services->requests, services->request_storage);
    QUEUE_INIT(&services->responses, services->response_storage);
    services->map = (LV2_URID_Map){services, on_map};
    services->unmap = (LV2_URID_Unmap){services, on_unmap};
    services->log = (LV2_Log_Log){services, on_printf, on_vprintf};
    services->schedule = (LV2_Worker_Schedule){services, on_schedule};
    services->rate_hz = (float)rate_hz;
    services->least_frames = 1;
    services->most_frames = MAX_BLOCK_FRAMES;
    services->sequence_bytes = SEQUENCE_BYTES;
    services->listens = true;
    set_options(services);
    const LV2_Feature features[FEATURES] = {
        {LV2_URID__map, &services->map},
        {LV2_URID__unmap, &services->unmap},
        {LV2_OPTIONS__options, services->options},
        {LV2_LOG__log, &services->log},
        {LV2_WORKER__schedule, &services->schedule},
        {LV2_BUF_SIZE__boundedBlockLength, NULL},
        {LV2_STATE__loadDefaultState, NULL},
    };
    for (size_t i = 0; i < FEATURES; i++) {
        services->storage[i] = features[i];
        services->features[i] = &services->storage[i];
    }
}

bool services_offer(const Services *services, const char *feature_uri) {
    // These ask nothing more of us: ports never share a buffer, and lilv maps the paths of a state.
    bool offered = strcmp(feature_uri, LV2_CORE__inPlaceBroken) == 0 ||
                   strcmp(feature_uri, LV2_CORE__isLive) == 0 ||
                   strcmp(feature_uri, LV2_CORE__hardRTCapable) == 0 ||
                   strcmp(feature_uri, LV2_STATE__mapPath) == 0;
    for (size_t i = 0; i < FEATURES; i++) {
        offered = offered || strcmp(services->storage[i].URI, feature_uri) == 0;
    }
    return offered;
}

bool services_start_thread(Services *services) {
    sem_init(&services->wake, 0, 0);
    services->threaded =
        services->worker && pthread_create(&services->thread, NULL, work_on, services) == 0;
    return services->threaded || !services->worker;
}

void services_stop_thread(Services *services) {
    if (services->threaded) {
        services->ending = true;
        sem_post(&services->wake);
        pthread_join(services->thread, NULL);
        sem_destroy(&services->wake);
    }
    services->threaded = false;
}

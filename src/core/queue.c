#include "src/core/queue.h"

#include <assert.h>
#include <string.h>

void queue_init(Queue *queue, void *storage, size_t item_size, uint32_t length) {
    assert(length > 0 && (length & (length - 1)) == 0);
    queue->items = storage;
    queue->item_size = item_size;
    queue->length = length;
    atomic_init(&queue->written, 0);
    atomic_init(&queue->read, 0);
}

static uint8_t *slot(const Queue *queue, uint32_t count) {
    return queue->items + (count & (queue->length - 1)) * queue->item_size;
}

uint32_t queue_room(const Queue *queue) {
    const uint32_t read = atomic_load_explicit(&queue->read, memory_order_acquire);
    return queue->length - (atomic_load_explicit(&queue->written, memory_order_relaxed) - read);
}

bool queue_push(Queue *queue, const void *item) {
    return queue_push_all(queue, item, 1);
}

bool queue_push_all(Queue *queue, const void *items, uint32_t count) {
    if (queue_room(queue) < count) {
        return false;
    }
    const uint32_t written = atomic_load_explicit(&queue->written, memory_order_relaxed);
    for (uint32_t i = 0; i < count; i++) {
        memcpy(slot(queue, written + i), (const uint8_t *)items + i * queue->item_size,
               queue->item_size);
    }
    atomic_store_explicit(&queue->written, written + count, memory_order_release);
    return true;
}

const void *queue_peek(const Queue *queue) {
    const uint32_t read = atomic_load_explicit(&queue->read, memory_order_relaxed);
    return read == atomic_load_explicit(&queue->written, memory_order_acquire) ? NULL
                                                                               : slot(queue, read);
}

void queue_drop(Queue *queue) {
    const uint32_t read = atomic_load_explicit(&queue->read, memory_order_relaxed);
    atomic_store_explicit(&queue->read, read + 1, memory_order_release);
}

bool queue_pop(Queue *queue, void *item) {
    const void *front = queue_peek(queue);
    if (!front) {
        return false;
    }
    memcpy(item, front, queue->item_size);
    queue_drop(queue);
    return true;
}

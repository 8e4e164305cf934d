// Two threads at full speed. This is most telling under ThreadSanitizer.
#include "src/core/queue.h"
#include "tests/support/test.h"

#include <pthread.h>
#include <sched.h>

enum { ITEMS = 300000, BATCH = 3 };

typedef struct {
    uint64_t number, complement;
} Item;

static void *produce(void *queue) {
    for (uint64_t number = 0; number < ITEMS; number += BATCH) {
        Item batch[BATCH];
        for (uint64_t i = 0; i < BATCH; i++) {
            batch[i] = (Item){number + i, ~(number + i)};
        }
        while (!queue_push_all(queue, batch, BATCH)) {
            sched_yield();
        }
    }
    return NULL;
}

TEST(items_arrive_whole_and_in_order_across_the_wrap_of_the_counts) {
    static Item storage[256];
    static Queue queue;
    QUEUE_INIT(&queue, storage);
    queue.written = queue.read = UINT32_MAX - ITEMS / 2;
    pthread_t producer;
    assert_int_equal(pthread_create(&producer, NULL, produce, &queue), 0);
    uint64_t wrong = 0;
    for (uint64_t number = 0; number < ITEMS; number++) {
        Item item;
        while (!queue_pop(&queue, &item)) {
            wrong += number % BATCH != 0; // a batch comes in one piece
            sched_yield();
        }
        wrong += item.number != number || item.complement != ~number;
    }
    pthread_join(producer, NULL);
    assert_int_equal(wrong, 0);
    assert_null(queue_peek(&queue));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_arrive_whole_and_in_order_across_the_wrap_of_the_counts),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, NULL);
}

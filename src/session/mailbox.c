#include "src/session/mailbox.h"

static void post(void *context, const char *text) {
    Mailbox *mailbox = context;
    const size_t room = COUNT_OF(mailbox->notices);
    pthread_mutex_lock(&mailbox->lock);
    mailbox->notices[(mailbox->first + mailbox->count) % room] = phrase("%s", text);
    *(mailbox->count < room ? &mailbox->count : &mailbox->first) += 1;
    pthread_mutex_unlock(&mailbox->lock);
}

Listener mailbox_open(Mailbox *mailbox) {
    *mailbox = (Mailbox){PTHREAD_MUTEX_INITIALIZER};
    return (Listener){post, mailbox};
}

bool mailbox_take(Mailbox *mailbox, Phrase *notice) {
    pthread_mutex_lock(&mailbox->lock);
    const bool any = mailbox->count > 0;
    if (any) {
        *notice = mailbox->notices[mailbox->first++ % COUNT_OF(mailbox->notices)];
        mailbox->count--;
    }
    pthread_mutex_unlock(&mailbox->lock);
    return any;
}

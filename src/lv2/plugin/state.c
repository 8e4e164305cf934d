// The panel's choice: taking it on, and keeping it in the host's session.
#include "src/lv2/plugin/trainer.h"

#include <sched.h>
#include <string.h>

bool trainer_want(Trainer *trainer, const void *body, size_t size) {
    LV2_Atom_Vector_Body head;
    if (size < sizeof head || size - sizeof head > sizeof trainer->wanted.numbers) {
        return false;
    }
    memcpy(&head, body, sizeof head);
    if (head.child_type != trainer->urids[URID_FLOAT]) {
        return false;
    }
    memcpy(trainer->wanted.numbers, (const uint8_t *)body + sizeof head, size - sizeof head);
    trainer->wanted.count = (uint32_t)((size - sizeof head) / sizeof(float));
    trainer->unread = trainer->unsaved = true;
    return true;
}

static void keep_for_saving(Trainer *trainer) {
    if (trainer->unsaved && !atomic_exchange(&trainer->saved.locked, true)) {
        trainer->saved.wire = trainer->wanted;
        trainer->saved.locked = false;
        trainer->unsaved = false;
    }
}

void trainer_take_choice(Trainer *trainer) {
    keep_for_saving(trainer);
    if (!trainer->unread || trainer->phase == PHASE_SCORING) {
        return;
    }
    core_new_round(trainer->core);
    trainer->phase = PHASE_IDLE;
    trainer->unread = false;
    trainer->owes_choice = true;
    choice_read(&trainer->choice, &trainer->wanted);

    Source *source = trainer->round.take.sources.items;
    source->kit_named = *trainer->choice.kit.name;
    source->kit = source->kit_named ? trainer->choice.kit : kit_general_midi();
    core_send(trainer->core,
              &(Command){.kind = COMMAND_VOICING, .voicing = {source->kit.notes, true}});
}

static LV2_State_Status save(LV2_Handle handle, LV2_State_Store_Function store,
                             LV2_State_Handle state, uint32_t flags,
                             const LV2_Feature *const *features) {
    (void)flags;
    (void)features;
    Trainer *trainer = handle;
    struct {
        LV2_Atom_Vector_Body head;
        float numbers[CHOICE_NUMBERS];
    } vector = {{sizeof(float), trainer->urids[URID_FLOAT]}};
    while (atomic_exchange(&trainer->saved.locked, true)) {
        sched_yield();
    }
    const size_t size = trainer->saved.wire.count * sizeof(float);
    memcpy(vector.numbers, trainer->saved.wire.numbers, size);
    trainer->saved.locked = false;
    return size == 0 ? LV2_STATE_SUCCESS
                     : store(state, trainer->urids[URID_CHOICE], &vector, sizeof vector.head + size,
                             trainer->urids[URID_VECTOR], LV2_STATE_IS_POD | LV2_STATE_IS_PORTABLE);
}

// A session from before there was a panel has no choice in it.
static LV2_State_Status restore(LV2_Handle handle, LV2_State_Retrieve_Function retrieve,
                                LV2_State_Handle state, uint32_t flags,
                                const LV2_Feature *const *features) {
    (void)features;
    Trainer *trainer = handle;
    size_t size = 0;
    uint32_t type = 0;
    const void *body = retrieve(state, trainer->urids[URID_CHOICE], &size, &type, &flags);
    Choice trial;
    trainer->wanted.count = 0;
    trainer->unread = trainer->unsaved = true;
    const bool ok =
        !body || (type == trainer->urids[URID_VECTOR] && trainer_want(trainer, body, size) &&
                  choice_read(&trial, &trainer->wanted));
    keep_for_saving(trainer);
    return ok ? LV2_STATE_SUCCESS : LV2_STATE_ERR_BAD_TYPE;
}

const LV2_State_Interface TRAINER_STATE = {save, restore};

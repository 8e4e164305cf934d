#include "src/formats/tunnel_file.h"

#include "engine/base/array.h"
#include "engine/base/capacity.h"
#include "src/formats/value.h"

typedef struct {
    const char *name;
    size_t offset;
    double low, high;
    bool whole;
} Key;

static const Key TUNNEL_KEYS[] = {
    {"bpm", offsetof(TunnelPlan, bpm), MIN_BPM, MAX_BPM},
    {"rise", offsetof(TunnelPlan, rise_pct), 0.5, 50},
    {"sector-seconds", offsetof(TunnelPlan, sector_s), 2, 60},
    {"corridor", offsetof(TunnelPlan, corridor_pct), 1, 50},
    {"tightening", offsetof(TunnelPlan, tightening_pct), 0, 50},
    {"late-sector", offsetof(TunnelPlan, late_sector), 0, 100, true},
    {"calm", offsetof(TunnelPlan, calm_pct), 0, 90},
    {"calm-density", offsetof(TunnelPlan, calm_density_pct), 0, 1000},
    {"calm-coins", offsetof(TunnelPlan, calm_coins_pct), 0, 1000},
    {"low-density", offsetof(TunnelPlan, low_density_pct), 0, 1000},
    {"high-density", offsetof(TunnelPlan, high_density_pct), 0, 1000},
    {NULL},
};

static const Key THING_KEYS[] = {
    {"sector", offsetof(ThingPlan, sector), 0, 100, true},
    {"rate", offsetof(ThingPlan, rate), 0, 100},
    {"growth", offsetof(ThingPlan, growth_pct), 0, 100},
    {"late-growth", offsetof(ThingPlan, late_growth_pct), 0, 100},
    {"floor", offsetof(ThingPlan, floor_notes), 0, 100, true},
    {"depth", offsetof(ThingPlan, depth_pct), 0, 90},
    {"deepening", offsetof(ThingPlan, deepening_pct), 0, 90},
    {"shadow", offsetof(ThingPlan, shadow_notes), 0, LONGEST_SHADOW_NOTES},
    {"lengthening", offsetof(ThingPlan, lengthening_notes), 0, LONGEST_SHADOW_NOTES},
    {NULL},
};

static bool set(void *object, const Key *key, const IniEntry *entry, Fault *fault) {
    while (key->name && strcmp(key->name, entry->key) != 0) {
        key++;
    }
    if (!key->name) {
        return FAIL(fault, "[%s] has no such key", entry->section);
    }
    double value = 0;
    int32_t whole = 0;
    const bool ok =
        key->whole ? value_whole(entry->value, (int32_t)key->low, (int32_t)key->high, &whole, fault)
                   : value_number(entry->value, key->low, key->high, &value, fault);
    value += whole;
    memcpy((char *)object + key->offset, &value, sizeof value);
    return ok;
}

static bool on_entry(void *context, const IniEntry *entry, Fault *fault) {
    TunnelPlan *plan = context;
    if (strcmp(entry->section, "tunnel") == 0) {
        return !entry->key || set(plan, TUNNEL_KEYS, entry, fault);
    }
    const int index = value_choice(entry->section, THING_NAMES + 1, THING_COUNT - 1, fault);
    return index >= 0 && (!entry->key || set(&plan->things[index + 1], THING_KEYS, entry, fault));
}

static double get(const void *object, const Key *key) {
    double value = 0;
    memcpy(&value, (const char *)object + key->offset, sizeof value);
    return value;
}

bool tunnel_plan_read(Document document, TunnelPlan *plan, Fault *fault) {
    *plan = (TunnelPlan){0};
    if (!ini_read(document, on_entry, plan, fault)) {
        return false;
    }
    for (const Key *key = TUNNEL_KEYS; key->name; key++) {
        if (get(plan, key) < key->low) {
            return FAIL(fault, "%s: [tunnel] needs %s", document.name, key->name);
        }
    }
    return true;
}

static void write_section(FILE *file, const char *name, const void *object, const Key *key) {
    fprintf(file, "[%s]\n", name);
    for (; key->name; key++) {
        fprintf(file, "%s = %.17g\n", key->name, get(object, key));
    }
}

void tunnel_plan_write(const TunnelPlan *plan, FILE *file) {
    write_section(file, "tunnel", plan, TUNNEL_KEYS);
    for (int thing = THING_NARROWS; thing < THING_COUNT; thing++) {
        write_section(file, THING_NAMES[thing], &plan->things[thing], THING_KEYS);
    }
}

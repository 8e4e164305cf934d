#include "src/files/csv.h"

#include "src/files/text.h"

void csv_text(FILE *file, const char *text) {
    char clean[TEXT_SIZE] = "";
    TEXT_CLEAN(clean, text);
    const char first = clean[strspn(clean, " ")];
    fputs(first && strchr("=+-@", first) ? "\"'" : "\"", file);
    for (const char *at = clean; *at; at++) {
        if (*at == '"') {
            fputc('"', file);
        }
        fputc(*at, file);
    }
    fputc('"', file);
}

void csv_hits(FILE *file, const Take *take, const Hits *hits) {
    fputs("time_ms,note,velocity,channel,frame,pad,counted,reason,source\n", file);
    for (size_t i = 0; i < hits->count; i++) {
        const Hit *hit = &hits->items[i];
        const PadName pad = pad_name(hit->pad);
        fprintf(file, "%.4f,%d,%d,%d,%lld,%s,%s,%s,", hit->ms, hit->note, hit->velocity,
                hit->channel, (long long)take_frame(take, hit->ms), pad.text,
                hit->aside == ASIDE_NO ? "true" : "false",
                hit->aside == ASIDE_NO ? "" : ASIDE_NAMES[hit->aside]);
        csv_text(file, take->sources.items[hit->source].name);
        fputc('\n', file);
    }
}

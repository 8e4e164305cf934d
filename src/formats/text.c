#include "src/formats/text.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static bool too_large(const char *path, Fault *fault) {
    return FAIL(fault, "%s is larger than the limit of %d MiB; cut out the part that you need",
                path, MAX_FILE_BYTES >> 20);
}

static bool read_stream(FILE *file, const char *path, Bytes *bytes, Fault *fault) {
    struct stat facts;
    if (fstat(fileno(file), &facts) == 0 && facts.st_size > MAX_FILE_BYTES) {
        return too_large(path, fault);
    }
    const size_t chunk = 1 << 16;
    for (size_t got = chunk; got == chunk;) {
        if (!ARRAY_RESERVE(bytes, bytes->count + chunk)) {
            return FAIL_MEMORY(fault);
        }
        got = fread(bytes->items + bytes->count, 1, chunk, file);
        bytes->count += got;
        if (bytes->count > MAX_FILE_BYTES) {
            return too_large(path, fault);
        }
    }
    return !ferror(file) || FAIL(fault, "cannot read %s: %s", path, strerror(errno));
}

bool file_read(const char *path, Bytes *bytes, Fault *fault) {
    if (strcmp(path, "-") == 0) {
        return read_stream(stdin, "standard input", bytes, fault);
    }
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return FAIL(fault, "cannot read %s: %s", path, strerror(errno));
    }
    const bool ok = read_stream(file, path, bytes, fault);
    fclose(file);
    return ok;
}

// The length of the UTF-8 character at `text`, or 0 if there is none.
static size_t character_length(const uint8_t *text, size_t size) {
    const uint8_t lead = text[0];
    if (lead < 0xC2 || lead > 0xF4) {
        return lead < 0x80;
    }
    const size_t length = 2U + (lead >= 0xE0) + (lead >= 0xF0);
    // These bounds on the second byte rule out overlong forms, surrogates and what lies past
    // Unicode.
    const uint8_t low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    const uint8_t high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (size_t i = 1; i < length; i++) {
        if (i >= size || text[i] < (i == 1 ? low : 0x80) || text[i] > (i == 1 ? high : 0xBF)) {
            return 0;
        }
    }
    return length;
}

static const char *guess_encoding(const uint8_t *bytes, size_t size) {
    if (size >= 4 &&
        (memcmp(bytes, "\xFF\xFE\0\0", 4) == 0 || memcmp(bytes, "\0\0\xFE\xFF", 4) == 0)) {
        return "UTF-32";
    }
    if (size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0)) {
        return "UTF-16";
    }
    // UTF-16 with no mark: every other byte of plain letters and digits is zero.
    size_t zeros[2] = {0};
    for (size_t i = 0; i < size; i++) {
        zeros[i % 2] += bytes[i] == 0;
    }
    if (zeros[0] + zeros[1] > size / 4 && (zeros[0] > 8 * zeros[1] || zeros[1] > 8 * zeros[0])) {
        return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
    }
    for (size_t i = 0, length = 0; i < size; i += length) {
        length = character_length(bytes + i, size - i);
        if (length == 0) {
            return "WINDOWS-1252";
        }
    }
    return "UTF-8";
}

// Returns the length of the result. What cannot be converted becomes a question mark: it can only
// be in a title or a comment, or else the reader will name its line.
static size_t convert(iconv_t converter, const uint8_t *bytes, size_t size, char *text,
                      size_t room) {
    char *in = (char *)bytes;
    char *out = text;
    while (size > 0 && iconv(converter, &in, &size, &out, &room) == (size_t)-1 && room > 0) {
        in++;
        size--;
        *out++ = '?';
        room--;
    }
    return (size_t)(out - text);
}

// The ASCII character for a full-width one; else 0.
static char narrow(const char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] != 0xEF || (bytes[1] != 0xBC && bytes[1] != 0xBD) || !bytes[2]) {
        return 0;
    }
    const int code = 0x20 + ((bytes[1] & 1) << 6 | (bytes[2] & 0x3F));
    return (char)(code > 0x20 && code < 0x7F ? code : 0);
}

void text_narrow(char *text) {
    char *out = text;
    for (const char *in = text; *in; in++) {
        const char plain = narrow(in);
        *out++ = (char)(plain ? plain : *in);
        in += plain ? 2 : 0;
    }
    *out = '\0';
}

char *text_skip(char *text, const char *narrowed, size_t count) {
    for (size_t i = 0; i < count; i++) {
        text += *text == narrowed[i] ? 1 : 3;
    }
    return text;
}

static bool unify_lines(char *text, size_t length, Fault *fault) {
    const char *mark = "\xEF\xBB\xBF"; // found in the middle too, where files were joined
    while (length > 0 && (text[length - 1] == '\0' || text[length - 1] == '\x1A')) {
        length--; // padding, or the end-of-file mark of DOS
    }
    text[length] = '\0';
    size_t kept = 0;
    for (size_t i = 0, line = 1; i < length; i++) {
        if (text[i] == '\0') {
            return FAIL(fault, "line %zu has binary data, so this is not a text file", line);
        }
        if (text[i] == mark[0] && strncmp(text + i, mark, 3) == 0) {
            i += 2;
        } else if (text[i] != '\r' || text[i + 1] != '\n') {
            text[kept] = (char)(text[i] == '\r' ? '\n' : text[i]);
            line += text[kept++] == '\n';
        }
    }
    text[kept] = '\0';
    return true;
}

char *text_decode(const uint8_t *bytes, size_t size, Fault *fault) {
    const char *encoding = guess_encoding(bytes, size);
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return FAIL_NULL(fault, "this system cannot read %s text; save the file as UTF-8",
                         encoding);
    }
    const size_t room = 3 * size;
    char *text = calloc(room + 1, 1);
    const bool ok = text ? unify_lines(text, convert(converter, bytes, size, text, room), fault)
                         : FAIL_MEMORY(fault);
    iconv_close(converter);
    if (!ok) {
        free(text);
        return NULL;
    }
    return text;
}

char *text_next_line(char **rest) {
    return *rest && **rest ? strsep(rest, "\n") : NULL;
}

char *text_trim(char *text) {
    const char *no_break = "\xC2\xA0";
    while (*text == ' ' || *text == '\t' || strncmp(text, no_break, 2) == 0) {
        text += *text == no_break[0] ? 2 : 1;
    }
    for (size_t length = strlen(text); length > 0; text[length] = '\0') {
        if (length >= 2 && strcmp(text + length - 2, no_break) == 0) {
            length -= 2;
        } else if (text[length - 1] == ' ' || text[length - 1] == '\t') {
            length--;
        } else {
            break;
        }
    }
    return text;
}

void text_copy(char *to, size_t size, const char *from) {
    size_t length = strnlen(from, size - 1);
    while (length > 0 && ((uint8_t)from[length] & 0xC0) == 0x80) {
        length--;
    }
    memmove(to, from, length);
    to[length] = '\0';
}

void text_clean(char *to, size_t size, const char *from) {
    text_copy(to, size, from);
    const size_t end = strlen(to);
    for (size_t i = 0; i < end;) {
        const uint8_t *at = (const uint8_t *)to + i;
        const size_t length = character_length(at, end - i);
        if (length == 0 || at[0] < 0x20 || at[0] == 0x7F || (at[0] == 0xC2 && at[1] < 0xA0)) {
            to[i++] = '?';
        } else {
            i += length;
        }
    }
}

bool text_ends_with(const char *text, const char *ending) {
    const size_t length = strlen(text);
    return length >= strlen(ending) && strcasecmp(text + length - strlen(ending), ending) == 0;
}

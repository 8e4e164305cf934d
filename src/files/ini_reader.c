#include "src/files/ini_reader.h"

#include "src/files/paths.h"
#include "src/files/text.h"

#include <ctype.h>
#include <ini.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    char *rest;
    int32_t line;
    char section[NAME_SIZE];
    IniHandler handler;
    void *context;
    Fault *fault;
    bool failed;
} Reader;

static void fold(char *text) {
    for (; *text; text++) {
        *text = (char)(*text == '_' || *text == ' ' ? '-' : tolower((unsigned char)*text));
    }
}

static bool read_heading(Reader *reader, char *line) {
    char *end = strchr(line, ']');
    const char *after = end ? text_trim(end + 1) : "";
    if (!end || (*after && *after != '#' && *after != ';')) {
        return FAIL(reader->fault,
                    "a section heading is a name between [ and ], alone on its line");
    }
    *end = '\0';
    TEXT_COPY(reader->section, text_trim(line + 1));
    fold(reader->section);
    return reader->handler(reader->context, &(IniEntry){reader->section, NULL, NULL, reader->line},
                           reader->fault);
}

// inih is handed one line at a time, for three reasons: it does not say which line it is on, it
// does not report a heading that repeats the one before, and it joins an indented line to the last.
static char *next_line(char *buffer, int size, void *stream) {
    Reader *reader = stream;
    char *line = reader->failed ? NULL : text_next_line(&reader->rest);
    if (!line) {
        return NULL;
    }
    reader->line++;
    line = text_trim(line);
    *buffer = '\0';
    if (*line == '[') {
        reader->failed = !read_heading(reader, line);
    } else if (*line && *line != '#' && *line != ';') {
        if (strlen(line) >= (size_t)size) {
            reader->failed = !FAIL(reader->fault, "the line is longer than %d bytes", size - 1);
        } else if (!strpbrk(line, "=:")) {
            reader->failed = !FAIL(reader->fault, "'%s' is not of the form name = value", line);
        }
        text_copy(buffer, (size_t)size, line);
    }
    return reader->failed ? NULL : buffer;
}

// Takes off quotes, or else a trailing # comment. inih has dealt with ; comments.
static char *bare_value(char *value) {
    char *closing = *value == '"' || *value == '\'' ? strrchr(value + 1, *value) : NULL;
    if (closing && (closing[1] == '\0' || closing[1 + strspn(closing + 1, " \t")] == '#')) {
        *closing = '\0';
        return value + 1;
    }
    for (char *hash = strchr(value, '#'); hash; hash = strchr(hash + 1, '#')) {
        if ((hash == value || isspace((unsigned char)hash[-1])) &&
            !isdigit((unsigned char)hash[1])) {
            *hash = '\0';
            break;
        }
    }
    return text_trim(value);
}

static int on_entry(void *user, const char *section, const char *name, const char *value) {
    (void)section;
    Reader *reader = user;
    char key[TEXT_SIZE];
    char copy[TEXT_SIZE];
    TEXT_COPY(key, name);
    TEXT_COPY(copy, value);
    fold(text_trim(key));
    const IniEntry entry = {reader->section, key, bare_value(text_trim(copy)), reader->line};
    if (!reader->handler(reader->context, &entry, reader->fault)) {
        fault_prefix(reader->fault, "%s: ", key);
        reader->failed = true;
    }
    return !reader->failed;
}

// inih cuts a value there, even between quotes.
static bool has_comment(const char *value) {
    for (; *value; value++) {
        if (isspace((unsigned char)*value) && value[1] == ';') {
            return true;
        }
    }
    return false;
}

void ini_write(FILE *file, const char *key, const char *value) {
    // One byte that is not UTF-8 would have the whole file read as another encoding.
    char clean[INI_MAX_LINE];
    TEXT_CLEAN(clean, value);
    if (strlen(key) + strlen(value) + strlen(" = \"\"") < INI_MAX_LINE &&
        strcmp(clean, value) == 0 && !has_comment(value)) {
        fprintf(file, "%s = \"%s\"\n", key, value);
    }
}

bool ini_read_config(const char *name, IniHandler handler, void *context, Fault *fault) {
    Path path;
    if (!path_in_config(&path, name, fault) || access(path.text, F_OK) != 0) {
        return true;
    }
    Bytes bytes = {0};
    const bool ok =
        file_read(path.text, &bytes, fault) &&
        ini_read((Document){path.text, bytes.items, bytes.count}, handler, context, fault);
    ARRAY_CLEANUP(&bytes);
    return ok;
}

bool ini_read(Document document, IniHandler handler, void *context, Fault *fault) {
    char *text = text_decode(document.bytes, document.size, fault);
    if (!text) {
        fault_prefix(fault, "%s: ", document.name);
        return false;
    }
    Reader reader = {.rest = text, .handler = handler, .context = context, .fault = fault};
    const int bad_line = ini_parse_stream(next_line, &reader, on_entry, &reader);
    free(text);
    if (reader.failed) {
        fault_prefix(fault, "%s:%d: ", document.name, reader.line);
        return false;
    }
    return bad_line == 0 ||
           FAIL(fault, "%s:%d: the line is not of the form name = value", document.name, bad_line);
}

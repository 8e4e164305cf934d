#include "tests/support/program.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

void patience(int *polls, const char *awaited) {
    require(++*polls < 6000, "gave up waiting for %s", awaited);
    usleep(10000);
}

Run run_start(const char *command) {
    static int runs;
    Run run = {.number = ++runs};
    const int streams[] = {
        open("/dev/null", O_RDONLY | O_CLOEXEC),
        open(text_of("out-%d", run.number), O_WRONLY | O_CREAT | O_CLOEXEC, 0600),
        open(text_of("err-%d", run.number), O_WRONLY | O_CREAT | O_CLOEXEC, 0600)};
    const char *line = text_of("PATH='%s':$PATH; exec %s", PROGRAM_FOLDER, command);
    run.pid = fork();
    require(run.pid >= 0, "cannot fork");
    for (int stream = 0; stream < 3; stream++) {
        (void)(run.pid == 0 ? dup2(streams[stream], stream) : close(streams[stream]));
    }
    if (run.pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM); // a failed test leaves nothing running
        execl("/bin/sh", "sh", "-c", line, (char *)NULL);
        _exit(127);
    }
    return run;
}

void run_wait(Run *run) {
    int status = 0;
    assert_int_equal(waitpid(run->pid, &status, 0), run->pid);
    run->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    run->out = read_text(text_of("out-%d", run->number));
    run->err = read_text(text_of("err-%d", run->number));
    run->json = json_loads(run->out, JSON_REJECT_DUPLICATES, NULL);
}

void run_cleanup(Run *run) {
    free(run->out);
    free(run->err);
    json_decref(run->json);
}

void run_await(const Run *run, const char *part) {
    char wanted[256]; // `part` may be in a buffer of text_of, which this loop would overwrite
    snprintf(wanted, sizeof wanted, "%s", part);
    for (int polls = 0;; patience(&polls, wanted)) {
        char *err = read_text(text_of("err-%d", run->number));
        const bool found = strstr(err, wanted) != NULL;
        free(err);
        if (found) {
            return;
        }
    }
}

Run run_tempolock(int status, const char *arguments) {
    Run run = run_start(text_of("tempolock %s", arguments));
    run_wait(&run);
    require(run.status == status, "tempolock %s: exit %d, not %d:\n%s", arguments, run.status,
            status, run.err);
    return run;
}

void assert_refused(int status, const char *arguments, const char *part) {
    Run run = run_tempolock(status, arguments);
    assert_string_equal(run.out, "");
    const char *message = strstr(run.err, "tempolock: ");
    require(message && strchr(message, '\n')[1] == '\0', "not one last message:\n%s", run.err);
    assert_contains(message, part);
    assert_lacks(run.err, "Count-in");
    run_cleanup(&run);
}

json_t *json_at(const json_t *root, const char *path) {
    require(root, "the output is not one JSON document");
    json_t *value = (json_t *)root;
    for (const char *key = path; *key; key += strcspn(key, ".") + (strchr(key, '.') != NULL)) {
        value = json_is_array(value) ? json_array_get(value, strtoul(key, NULL, 10))
                                     : json_object_getn(value, key, strcspn(key, "."));
        require(value, "the JSON has no %s", path);
    }
    return value;
}

double number_at(const json_t *root, const char *path) {
    const json_t *value = json_at(root, path);
    require(json_is_number(value), "%s is not a number", path);
    return json_number_value(value);
}

const char *string_at(const json_t *root, const char *path) {
    const char *text = json_string_value(json_at(root, path));
    require(text, "%s is not a string", path);
    return text;
}

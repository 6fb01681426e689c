#include "diagnose/edited.h"

struct files files_with(const struct trial *trial, const struct file *file, struct bytes contents)
{
    struct files files = {0};

    files_put_all(&files, trial->build.files);
    files_put(&files, file->path, contents);
    return files;
}

int edited_open(struct edited *edited, const struct trial *trial, const struct file *file,
                struct bytes contents, enum program_kind kind, struct error *err)
{
    *edited = (struct edited){.files = files_with(trial, file, contents),
                              .build = build_for(trial->assignment, trial->build.toolchain)};
    edited->build.files = &edited->files;
    if (build_open(&edited->build, err) < 0 ||
        build_once(&edited->build, kind, &edited->program, err) < 0)
        return -1;
    if (edited->program.end != BUILD_DONE)
        return 0;
    edited->spec = plain_launch(&edited->program, false);
    edited->session = session_open(&edited->spec, err);
    return edited->session ? 0 : -1;
}

void edited_close(struct edited *edited)
{
    session_close(edited->session);
    program_release(&edited->program);
    build_close(&edited->build);
    files_release(&edited->files);
}

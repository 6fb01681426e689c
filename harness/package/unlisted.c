#include "package/unlisted.h"

#include <stdlib.h>

#include "assignment/bundle_read.h"
#include "base/hash.h"
#include "package/scripts.h"
#include "package/starter.h"

/* The files that were the same in every package. */
static const char fixed_files[] =
    "b7e78f77d3beb06663455bee008963fed0e794e747e9fd5f33b7b81249ba1a15  Makefile\n"
    "77cc3bff4e227dd83621b20693efd24791f6d4339d97672a7b009705d883f4d0  TESTING.md\n"
    "f1319579f4e5d6964903c5d662a9bfb3f721ad1905e5c31f825876c7d727e493  .gitattributes\n"
    "cfcff084e2263803038b84c4447d76141f9b8e844a44758a851ca398eda452d6  .gitignore\n"
    "5daaf7a4fa48fb8f434deec0c25c5e6d32d496f72a8ee9d5e081e5ccdcc91200  .gitlab-ci.yml\n"
    "8f41d6c5cabf4d745e20c4034ef8618a87ab9475a5977de56156e018b321be7d  .github/workflows/test.yml\n"
    "a5d1ff9dc2ef4d8ec3a672d10c0dcc3f6950ad0841ae58c395e0a65100d8effe  "
    ".devcontainer/devcontainer.json\n"
    "8072e6d68c01e54f9c49cce0ca95d34e5cea66b36f21b68835e986fe631412f0  grader/basic-test.sh\n"
    "bf1d01877db87b0d17522fe77104ef6cf15cf784b0ab6c0cfa4f9206767e6d26  grader/common.sh\n"
    "63b6164765a0a58700b2fc7fe67c7dd8b0f644e14c839871add3869925586d77  grader/compile.sh\n"
    "326314d5a14cdb5e47675b9848b969a2804d5deb8aac5d16e7ff1694f3caedae  grader/doctor.sh\n"
    "53407b9c9ab2152362a2838d771786659abc98b0bb377cf51df777cad63b66fd  grader/find-cgrade.sh\n"
    "94cb51bea0b24ebf81b13d9e3d8d5cdf1090ade3b0be0de816469bd7c9393bde  grader/install-tools.sh\n"
    "dee7b824169746754ecf6e6cb535916843995d47cb288dd28cc4fc2e3ca82dcb  grader/test.sh\n"
    "b8f6e912bc4238bdb9c4fecd8aaa4dd531d4f8684128d4228082fbeb995a1cac  grader/same-tokens.awk\n"
    "7fd0b88a0b2e50f4538a5635e14d5c6120400954d10393e0a9815312248eaabf  autograder.py\n";

/* These differ from machine to machine, and are not for editing. */
static const char *const built_files[] = {PACKAGE_GRADER "/cgrade", PACKAGE_GRADER "/licences",
                                          PACKAGE_GRADER "/assignment/" BUNDLE_INDEX,
                                          PACKAGE_GRADER "/assignment/data",
                                          PACKAGE_GRADER "/" PACKAGE_SETTINGS};

/* The rest came from the assignment, which the package still has. */
static void note_files_of(struct assignment *assignment, struct written *folder)
{
    struct package package = {.assignment = assignment};

    package_add_samples(&package);
    package_add_instructor_files(&package);
    for (size_t i = 0; i < package.files.count; i++) {
        char *hash = hash_hex(buf_bytes(&package.files.items[i].contents));

        written_note(folder, package.files.items[i].path, hash);
        free(hash);
    }
    package_release(&package);
}

int unlisted_package_adopt(struct written *folder, const struct exercise *built_in,
                           struct error *err)
{
    char *index = path_join(folder->dir, PACKAGE_GRADER "/assignment/" BUNDLE_INDEX);
    struct assignment earlier = {0};
    int result = path_exists(index) ? bundle_load(index, built_in, &earlier, err) : 0;

    if (result == 0 && earlier.is_bundle) {
        written_note_list(folder, bytes_of(fixed_files));
        for (size_t i = 0; i < COUNT_OF(built_files); i++)
            written_adopt(folder, built_files[i]);
        note_files_of(&earlier, folder);
    }
    assignment_release(&earlier);
    free(index);
    return result;
}

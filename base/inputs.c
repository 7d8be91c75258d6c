#include "base/inputs.h"

#include <pthread.h>
#include <sys/stat.h>

#include "base/files.h"

typedef struct {
    const char *path;
    ino_t inode;
} NotedFile;

/* What a process has read is a fact about the whole process, as a caught signal is. */
static struct {
    pthread_mutex_t lock;
    bool is_noting;
    Arena arena;
    ARRAY(NotedFile) files;
} noted = {.lock = PTHREAD_MUTEX_INITIALIZER};

void inputs_start_noting(void)
{
    noted.is_noting = true;
}

void inputs_note(const char *path)
{
    struct stat status;
    if (!noted.is_noting || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    pthread_mutex_lock(&noted.lock);
    NotedFile file = {path_absolute(&noted.arena, path), status.st_ino};
    ARRAY_PUSH(&noted.arena, &noted.files, file);
    pthread_mutex_unlock(&noted.lock);
}

/* The noted path is looked at again, since a removed file's inode is soon given to another. */
static bool is_same_file(const NotedFile *file, const struct stat *other)
{
    struct stat status;
    return file->inode == other->st_ino && stat(file->path, &status) == 0 &&
           status.st_dev == other->st_dev && status.st_ino == other->st_ino;
}

bool inputs_include(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    bool is_found = false;
    pthread_mutex_lock(&noted.lock);
    for (size_t i = 0; !is_found && i < noted.files.count; i++)
        is_found = is_same_file(&noted.files.items[i], &status);
    pthread_mutex_unlock(&noted.lock);
    return is_found;
}

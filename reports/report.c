#include "reports/report.h"

#include <sys/stat.h>

#include "base/files.h"
#include "base/memory.h"
#include "reports/outputs.h"

/* The page comes last, so that what it links to is there before it is. */
static const struct {
    const char *name;
    void (*write)(const Document *document, const Report *report);
} files[] = {
    {"verdicts.csv", write_verdicts_csv}, {"methods.csv", write_methods_csv},
    {"cross.csv", write_cross_csv},       {"history.csv", write_history_csv},
    {"summary.md", write_summary},        {"index.html", write_page},
};

static const struct {
    const char *extension;
    void (*write)(const Document *document, const ReportedConfig *config);
} exports[] = {
    {"h", write_header_export},
    {"json", write_json_export},
    {"env", write_environment_export},
};

static bool write_exports(Arena *arena, const ReportedConfig *config, const char *folder,
                          Diag *diag)
{
    for (size_t i = 0; config->latest != NULL && i < COUNT_OF(exports); i++) {
        const char *path = arena_format(arena, "%s/" EXPORT_FOLDER "/%s.%s", folder, config->slug,
                                        exports[i].extension);
        OutputFile output;
        if (!output_file_open(&output, arena, path, diag))
            return false;
        exports[i].write(&(Document){output.stream, arena}, config);
        if (!output_file_commit(&output, diag))
            return false;
    }
    return true;
}

static bool write_files(Arena *arena, const Report *report, const char *folder, Diag *diag)
{
    for (size_t i = 0; i < report->configs.count; i++) {
        if (!write_exports(arena, &report->configs.items[i], folder, diag))
            return false;
    }
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *path = arena_format(arena, "%s/%s", folder, files[i].name);
        OutputFile output;
        if (!output_file_open(&output, arena, path, diag))
            return false;
        files[i].write(&(Document){output.stream, arena}, report);
        if (!output_file_commit(&output, diag))
            return false;
    }
    return true;
}

static bool check_folder(const char *folder, Diag *diag)
{
    struct stat status;
    if (folder[0] != '\0' && (stat(folder, &status) != 0 || S_ISDIR(status.st_mode)))
        return true;
    diag_error(diag, NO_POSITION, "a report goes in a folder, and '%s' is not one", folder);
    diag_help(diag, "name a folder, which need not exist yet, as in -o out/report");
    return false;
}

bool report_write(const char *database_path, const char *folder, Diag *diag)
{
    if (!check_folder(folder, diag))
        return false;
    Arena arena = {0};
    Report report;
    Database *db = db_open(database_path, DB_READ, diag);
    bool loaded = db != NULL && report_load(db, &arena, &report, diag);
    db_close(db);
    bool written = loaded && write_files(&arena, &report, folder, diag);
    arena_free(&arena);
    return written;
}

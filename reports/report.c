#include "reports/report.h"

#include <sys/stat.h>

#include "base/memory.h"
#include "base/text_stream.h"
#include "reports/assets/assets.h"
#include "reports/folder.h"
#include "reports/outputs.h"

static const struct {
    const char *extension;
    void (*write)(const Document *document, const ReportedConfig *config);
} exports[] = {
    {"h", write_header_export},
    {"json", write_json_export},
    {"env", write_environment_export},
    {"policy.yaml", write_policy_export},
};

static void add_exports(Arena *arena, const ReportedConfig *config, ReportFiles *made)
{
    for (size_t i = 0; config->latest != NULL && i < COUNT_OF(exports); i++) {
        TextStream text;
        exports[i].write(&(Document){text_stream_open(&text), arena}, config);
        ReportFile file = {
            .name = arena_format(arena, EXPORT_FOLDER "/%s.%s", config->slug, exports[i].extension),
            .text = text_stream_close(&text, arena),
        };
        /* An export that does not apply to the config writes nothing. */
        if (file.text[0] != '\0')
            ARRAY_PUSH(arena, made, file);
    }
}

static void add_file(Arena *arena, const Report *report, const char *name,
                     void (*write)(const Document *, const Report *), ReportFiles *made)
{
    TextStream text;
    write(&(Document){text_stream_open(&text), arena}, report);
    ARRAY_PUSH(arena, made, (ReportFile){name, text_stream_close(&text, arena)});
}

/* The page comes last, so that what it links to is there before it is. */
static bool write_files(Arena *arena, const Report *report, const char *folder, Diag *diag)
{
    ReportFiles made = {0};
    for (size_t i = 0; i < report->configs.count; i++)
        add_exports(arena, &report->configs.items[i], &made);
    for (const CsvFile *csv = csv_files; csv < csv_files + CSV_FILE_COUNT; csv++) {
        TextStream text;
        csv->write(&(Document){text_stream_open(&text), arena}, report, csv->is_extended);
        ARRAY_PUSH(arena, &made, (ReportFile){csv->name, text_stream_close(&text, arena)});
    }
    ARRAY_PUSH(
        arena, &made,
        (ReportFile){SHIPPING_PAGE, arena_format(arena, SHIPPING_OPENING "%s", asset_shipping_md)});
    add_file(arena, report, "summary.md", write_summary, &made);
    add_file(arena, report, "index.html", write_page, &made);
    return report_folder_update(arena, folder, &made, diag);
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

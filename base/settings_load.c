/* settings_load.c: builds the tree from libyaml's events, so that limits hold while parsing. */
#include "base/settings.h"

#include <string.h>
#include <yaml.h>

#include "base/key_table.h"
#include "base/text.h"

/* With aliases written out, since that is how readers will see the tree. */
typedef struct {
    size_t nodes;
    size_t bytes;
} Size;

typedef struct {
    Setting node;
    Size size;
} Anchored;

typedef struct {
    Arena *arena;
    const char *path;
    yaml_parser_t parser;
    yaml_event_t event; /* the current one */
    Size size;          /* so far */
    KeyTable anchor_names;
    ARRAY(Anchored) anchors;
    Diag *diag;
} Loader;

static bool load_node(Loader *loader, const char *key, size_t depth, Setting *node);

static SourcePosition position_of(const Loader *loader, yaml_mark_t mark)
{
    return (SourcePosition){loader->path, mark.line + 1, mark.column + 1};
}

static bool advance(Loader *loader)
{
    yaml_event_delete(&loader->event);
    if (yaml_parser_parse(&loader->parser, &loader->event))
        return true;

    const yaml_parser_t *parser = &loader->parser;
    if (parser->error == YAML_READER_ERROR) {
        diag_error(loader->diag, IN_FILE(loader->path), "%s at byte %zu", parser->problem,
                   parser->problem_offset);
        diag_help(loader->diag, "save the file as UTF-8");
    } else {
        diag_error(loader->diag, position_of(loader, parser->problem_mark), "invalid YAML: %s",
                   parser->problem);
        diag_help(loader->diag, "indent with spaces, and quote text that holds ': ' or brackets");
    }
    return false;
}

static bool load_list(Loader *loader, size_t depth, Setting *list)
{
    list->kind = SETTING_LIST;
    while (advance(loader)) {
        if (loader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        Setting item;
        if (!load_node(loader, list->key, depth + 1, &item))
            return false;
        ARRAY_PUSH(loader->arena, &list->children, item);
    }
    return false;
}

static bool check_key_is_new(Loader *loader, const Setting *map, KeyTable *seen, const Setting *key)
{
    size_t index = key_table_add_string(seen, key->text);
    if (index >= map->children.count)
        return true;
    diag_error(loader->diag, key->position, "the key '%s' is repeated", key->text);
    diag_help(loader->diag, "keep this one or the one on line %zu",
              map->children.items[index].key_position.line);
    return false;
}

static bool load_map(Loader *loader, size_t depth, Setting *map)
{
    map->kind = SETTING_MAP;
    KeyTable seen = {.arena = loader->arena};
    while (advance(loader)) {
        if (loader->event.type == YAML_MAPPING_END_EVENT)
            return true;
        Setting key;
        Setting value;
        if (!load_node(loader, "a key", depth + 1, &key) ||
            !settings_expect(&key, SETTING_SCALAR, loader->diag) ||
            !check_key_is_new(loader, map, &seen, &key) || !advance(loader) ||
            !load_node(loader, key.text, depth + 1, &value))
            return false;
        value.key_position = key.position;
        ARRAY_PUSH(loader->arena, &map->children, value);
    }
    return false;
}

static bool grow(Loader *loader, Size added, SourcePosition position)
{
    loader->size.nodes += added.nodes;
    loader->size.bytes += added.bytes;
    if (loader->size.nodes <= SETTINGS_MAX_NODES && loader->size.bytes <= SETTINGS_MAX_BYTES)
        return true;
    diag_error(loader->diag, position,
               "with its aliases written out, the file is past the limit of %d nodes or %d bytes",
               SETTINGS_MAX_NODES, SETTINGS_MAX_BYTES);
    diag_help(loader->diag, "use fewer aliases, or shorter lists");
    return false;
}

static bool load_alias(Loader *loader, Setting *node)
{
    const char *name = (const char *)loader->event.data.alias.anchor;
    size_t index = key_table_find_string(&loader->anchor_names, name);
    if (index >= loader->anchors.count) {
        diag_error(loader->diag, node->position, "no anchor '&%s' comes before this alias", name);
        diag_help(loader->diag, "quote text that starts with '*'");
        return false;
    }
    const Anchored *anchored = &loader->anchors.items[index];
    node->kind = anchored->node.kind;
    node->text = anchored->node.text;
    node->children = anchored->node.children;
    return grow(loader, anchored->size, node->position);
}

static void remember_anchor(Loader *loader, const char *name, Anchored anchored)
{
    size_t index = key_table_add_string(&loader->anchor_names, name);
    if (index < loader->anchors.count)
        loader->anchors.items[index] = anchored;
    else
        ARRAY_PUSH(loader->arena, &loader->anchors, anchored);
}

static const char *anchor_of(Loader *loader)
{
    const yaml_event_t *event = &loader->event;
    const yaml_char_t *anchor = event->data.scalar.anchor;
    if (event->type == YAML_SEQUENCE_START_EVENT)
        anchor = event->data.sequence_start.anchor;
    else if (event->type == YAML_MAPPING_START_EVENT)
        anchor = event->data.mapping_start.anchor;
    return anchor != NULL ? arena_string(loader->arena, (const char *)anchor) : NULL;
}

static bool load_scalar(Loader *loader, Setting *node)
{
    node->text = arena_string(loader->arena, (const char *)loader->event.data.scalar.value);
    if (strlen(node->text) == loader->event.data.scalar.length)
        return true;
    diag_error(loader->diag, node->position, "this text holds a NUL, which would cut it short");
    diag_help(loader->diag, "between double quotes \\0 is an escape: use single quotes");
    return false;
}

/* Reads the node that starts at the current event. */
static bool load_node(Loader *loader, const char *key, size_t depth, Setting *node)
{
    SourcePosition position = position_of(loader, loader->event.start_mark);
    *node = (Setting){.key = key, .key_position = position, .position = position, .text = ""};
    if (depth > SETTINGS_MAX_DEPTH) {
        diag_error(loader->diag, position, "the file is past the limit of %d levels",
                   SETTINGS_MAX_DEPTH);
        diag_help(loader->diag, "nest less");
        return false;
    }
    if (loader->event.type == YAML_ALIAS_EVENT)
        return load_alias(loader, node);

    const char *anchor = anchor_of(loader);
    Size before = loader->size;
    bool loaded = true;
    if (loader->event.type == YAML_SEQUENCE_START_EVENT)
        loaded = load_list(loader, depth, node);
    else if (loader->event.type == YAML_MAPPING_START_EVENT)
        loaded = load_map(loader, depth, node);
    else
        loaded = load_scalar(loader, node);

    if (!loaded || !grow(loader, (Size){1, strlen(node->text)}, position))
        return false;
    if (anchor != NULL) {
        Size size = {loader->size.nodes - before.nodes, loader->size.bytes - before.bytes};
        remember_anchor(loader, anchor, (Anchored){*node, size});
    }
    return true;
}

/* Steps over the start of the stream or the end of a document, to whatever follows it. */
static bool advance_past_marker(Loader *loader)
{
    if (!advance(loader))
        return false;
    return advance(loader);
}

static bool load_document(Loader *loader, Setting *root)
{
    if (!advance_past_marker(loader))
        return false;
    if (loader->event.type == YAML_STREAM_END_EVENT) {
        diag_error(loader->diag, (SourcePosition){loader->path, 1, 0}, "the file is empty");
        diag_help(loader->diag, "'lsratune init' writes a config to start from");
        return false;
    }
    if (!advance(loader) || !load_node(loader, "the file", 0, root) || !advance_past_marker(loader))
        return false;
    if (loader->event.type != YAML_STREAM_END_EVENT) {
        diag_error(loader->diag, position_of(loader, loader->event.start_mark),
                   "a second YAML document starts here");
        diag_help(loader->diag, "give each document a file of its own");
        return false;
    }
    return true;
}

const Setting *settings_load(Arena *arena, const char *path, Diag *diag)
{
    const char *text = text_read_file(arena, path, SETTINGS_MAX_BYTES, diag);
    return text != NULL ? settings_parse(arena, text, path, diag) : NULL;
}

const Setting *settings_parse(Arena *arena, const char *text, const char *path, Diag *diag)
{
    Loader loader = {
        .arena = arena,
        .path = arena_string(arena, path),
        .anchor_names = {.arena = arena},
        .diag = diag,
    };
    if (!yaml_parser_initialize(&loader.parser)) {
        diag_failure(diag, "out of memory");
        return NULL;
    }
    yaml_parser_set_input_string(&loader.parser, (const unsigned char *)text, strlen(text));
    Setting *root = ARENA_NEW(arena, Setting, 1);
    bool loaded = load_document(&loader, root);
    yaml_event_delete(&loader.event);
    yaml_parser_delete(&loader.parser);
    return loaded ? root : NULL;
}

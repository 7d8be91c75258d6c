/* machine_load.c: reads a target's `llvm` key, and the files that it includes. */
#include <string.h>

#include "base/bundled.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "interop/llvm/machine.h"

enum {
    WIDEST_VIEW = 64,
    MAX_INCLUDES = 16,
};

typedef struct {
    Arena *arena;
    Diag *diag;
    Machine *machine;
    ARRAY(const Setting *) maps; /* the `llvm` key, then each included file */
} Loader;

typedef bool ItemReader(Loader *loader, const Setting *item);

static const Setting *find(const Loader *loader, const char *key)
{
    for (size_t i = 0; i < loader->maps.count; i++) {
        const Setting *node = settings_get(loader->maps.items[i], key);
        if (node != NULL)
            return node;
    }
    return NULL;
}

static bool require(const Loader *loader, const char *key)
{
    return find(loader, key) != NULL ||
           settings_require(loader->maps.items[0], key, loader->diag) != NULL;
}

static bool read_items(Loader *loader, const Setting *node, SettingKind kind, ItemReader *read)
{
    if (!settings_expect(node, kind, loader->diag))
        return false;
    for (size_t i = 0; node != NULL && i < node->children.count; i++) {
        if (!read(loader, &node->children.items[i]))
            return false;
    }
    return true;
}

/* Lists and maps add up over all the files, the target's own first. */
static bool read_everywhere(Loader *loader, const char *key, SettingKind kind, ItemReader *read)
{
    for (size_t i = 0; i < loader->maps.count; i++) {
        if (!read_items(loader, settings_get(loader->maps.items[i], key), kind, read))
            return false;
    }
    return true;
}

static bool add_map(Loader *loader, const Setting *map)
{
    static const char *const keys[] = {
        "include",
        "triple",
        "accepted_triples",
        "clang_flags",
        "packages",
        "views",
        "subregisters",
        "classes",
        "opcodes",
        "reserved",
        "call_masks",
        "constant_registers",
        "jump",
        "exchange",
        "address",
        "preserved_bytes",
        "base_pointer",
        "stack_alignment",
        "spills_arguments",
        "realigns_with_base_pointer",
        "state_registers",
        "frame_pointer",
    };
    size_t first = loader->maps.count == 0 ? 0 : 1; /* included files include nothing */
    ARRAY_PUSH(loader->arena, &loader->maps, map);
    return settings_check_keys(map, keys + first, COUNT_OF(keys) - first, loader->diag);
}

static bool read_include(Loader *loader, const Setting *item)
{
    Arena *arena = loader->arena;
    const char *name = NULL;
    if (!settings_text(item, &name, loader->diag))
        return false;
    if (loader->maps.count > MAX_INCLUDES) {
        diag_error(loader->diag, item->position, "a target may include at most %d files",
                   MAX_INCLUDES);
        diag_help(loader->diag, "merge some of them");
        return false;
    }
    const char *path = path_beside(arena, item->position.path, name);
    if (!path_exists(path))
        path = path_of_bundled(arena, arena_format(arena, "configs/targets/%s", name));
    if (!path_exists(path)) {
        diag_error(loader->diag, item->position, "cannot find %s", name);
        diag_help(loader->diag, "give a path from this file's folder, or from configs/targets");
        return false;
    }
    const Setting *map = settings_load(arena, path, loader->diag);
    return map != NULL && add_map(loader, map);
}

static bool read_clang_flag(Loader *loader, const Setting *item)
{
    const char *flag = NULL;
    if (!settings_text(item, &flag, loader->diag))
        return false;
    ARRAY_PUSH(loader->arena, &loader->machine->clang_flags, flag);
    return true;
}

/* One register, or a list. */
static bool read_registers(const Loader *loader, const Setting *node, RegSet *out)
{
    if (node == NULL)
        return true;
    bool is_list = node->kind == SETTING_LIST;
    *out = 0;
    for (size_t i = 0; i < (is_list ? node->children.count : 1); i++) {
        const Setting *item = is_list ? &node->children.items[i] : node;
        const char *text = NULL;
        RegSet part = 0;
        if (!settings_text(item, &text, loader->diag) ||
            !target_parse_set(loader->machine->target, text, item->position, &part, loader->diag))
            return false;
        *out |= part;
    }
    return true;
}

static bool read_view_class(const Loader *loader, const Setting *node, View *view)
{
    const Target *target = loader->machine->target;
    const char *names[MAX_CLASSES];
    for (size_t i = 0; i < target->class_count; i++)
        names[i] = target->classes[i].name;
    size_t class_index = 0;
    uint64_t width = 0;
    Diag *diag = loader->diag;
    if (settings_require(node, "class", diag) == NULL ||
        settings_require(node, "width", diag) == NULL ||
        !settings_choice(settings_get(node, "class"), names, target->class_count, &class_index,
                         diag) ||
        !settings_unsigned(settings_get(node, "width"), 1, WIDEST_VIEW, &width, diag))
        return false;
    unsigned pair_above = target->classes[class_index].pair_above;
    view->class_index = (uint8_t)class_index;
    view->width = (uint8_t)width;
    view->is_pair = pair_above != 0 && width > pair_above;
    return true;
}

static bool read_view_names(const Loader *loader, const Setting *node, View *view)
{
    const RegisterClass *class = &loader->machine->target->classes[view->class_index];
    RegSet unnamed = view->is_pair ? class->pair_starts : class->members;
    const Setting *names = settings_require(node, "names", loader->diag);
    if (names == NULL || !settings_expect(names, SETTING_LIST, loader->diag))
        return false;
    if (names->children.count > regset_count(unnamed)) {
        diag_error(loader->diag, names->position, "view %s has more names than there are registers",
                   view->name);
        diag_help(loader->diag, "name the registers of class %s in their order", class->name);
        return false;
    }
    for (size_t i = 0; i < names->children.count; i++) {
        Register reg = regset_pop(&unnamed);
        view->registers |= regset_of(reg);
        if (!settings_text(&names->children.items[i], &view->names[reg], loader->diag))
            return false;
    }
    return true;
}

static bool read_view(Loader *loader, const Setting *node)
{
    static const char *const keys[] = {"class", "width", "upper", "names", "load", "store"};
    Diag *diag = loader->diag;
    View view = {.name = node->key};
    if (!settings_check_keys(node, keys, COUNT_OF(keys), diag) ||
        !read_view_class(loader, node, &view) || !read_view_names(loader, node, &view) ||
        !settings_flag(settings_get(node, "upper"), &view.is_upper, diag) ||
        !settings_text(settings_get(node, "load"), &view.load, diag) ||
        !settings_text(settings_get(node, "store"), &view.store, diag) ||
        (view.load != NULL && settings_require(node, "store", diag) == NULL))
        return false;
    ARRAY_PUSH(loader->arena, &loader->machine->views, view);
    return true;
}

static bool find_view(const Loader *loader, const Setting *node, const View **out)
{
    const Machine *machine = loader->machine;
    const char **names = ARENA_NEW(loader->arena, const char *, machine->views.count);
    for (size_t i = 0; i < machine->views.count; i++)
        names[i] = machine->views.items[i].name;
    size_t index = 0;
    if (!settings_choice(node, names, machine->views.count, &index, loader->diag))
        return false;
    *out = node != NULL ? &machine->views.items[index] : NULL;
    return true;
}

static bool read_subregister(Loader *loader, const Setting *node)
{
    Subregister subregister = {.name = node->key};
    if (!find_view(loader, node, &subregister.view))
        return false;
    ARRAY_PUSH(loader->arena, &loader->machine->subregisters, subregister);
    return true;
}

static bool read_match(const Loader *loader, const Setting *rule, const NamePattern **out)
{
    const Setting *match = settings_require(rule, "match", loader->diag);
    return match != NULL && name_pattern_read(loader->arena, match, out, loader->diag);
}

static bool read_class_rule(Loader *loader, const Setting *node)
{
    static const char *const keys[] = {"match", "view", "only"};
    ClassRule rule = {.only = ~(RegSet)0};
    if (!settings_check_keys(node, keys, COUNT_OF(keys), loader->diag) ||
        !read_match(loader, node, &rule.pattern) ||
        !find_view(loader, settings_get(node, "view"), &rule.view) ||
        !read_registers(loader, settings_get(node, "only"), &rule.only))
        return false;
    ARRAY_PUSH(loader->arena, &loader->machine->class_rules, rule);
    return true;
}

static bool read_opcode_rule(Loader *loader, const Setting *node)
{
    OpcodeRule rule = {.properties = node};
    Opcode opcode = {0};
    if (!opcode_read_properties(node, &opcode, loader->diag) ||
        !read_match(loader, node, &rule.pattern))
        return false;
    for (size_t i = 0; i < FOLD_COUNT; i++) {
        if (opcode.folds[i] != NULL && !require(loader, "address"))
            return false;
    }
    ARRAY_PUSH(loader->arena, &loader->machine->opcode_rules, rule);
    return true;
}

/* A name in several views belongs to the first. */
static void index_physical_registers(Arena *arena, Machine *machine)
{
    RegSet allocatable = 0;
    for (size_t i = 0; i < machine->target->class_count; i++)
        allocatable |= machine->target->classes[i].allocatable;
    machine->physical_names = (KeyTable){.arena = arena};
    memset(&machine->physical_registers, 0, sizeof machine->physical_registers);
    for (size_t i = 0; i < machine->views.count; i++) {
        const View *view = &machine->views.items[i];
        for (RegSet rest = view->registers & allocatable & ~machine->reserved; rest != 0;) {
            Register reg = regset_pop(&rest);
            size_t index = key_table_add_string(&machine->physical_names, view->names[reg]);
            if (index == machine->physical_registers.count)
                ARRAY_PUSH(arena, &machine->physical_registers, (PhysicalRegister){view, reg});
        }
    }
}

const Machine *machine_reserving(Arena *arena, const Machine *machine, RegSet registers)
{
    Machine *copy = arena_copy(arena, machine, 1, sizeof *machine);
    copy->reserved |= registers;
    index_physical_registers(arena, copy);
    return copy;
}

static bool read_conventions(Loader *loader)
{
    Machine *machine = loader->machine;
    Diag *diag = loader->diag;
    uint64_t preserved_bytes = 0;
    uint64_t stack_alignment = 0;
    bool is_valid =
        require(loader, "stack_alignment") && require(loader, "call_masks") &&
        settings_unsigned(find(loader, "stack_alignment"), 1, WIDEST_VIEW, &stack_alignment,
                          diag) &&
        settings_unsigned(find(loader, "preserved_bytes"), 1, WIDEST_VIEW, &preserved_bytes,
                          diag) &&
        name_pattern_read(loader->arena, find(loader, "call_masks"), &machine->call_masks, diag) &&
        name_pattern_read(loader->arena, find(loader, "constant_registers"),
                          &machine->constant_registers, diag) &&
        name_pattern_read(loader->arena, find(loader, "state_registers"), &machine->state_registers,
                          diag) &&
        read_registers(loader, find(loader, "reserved"), &machine->reserved) &&
        read_registers(loader, find(loader, "frame_pointer"), &machine->frame_pointer) &&
        read_registers(loader, find(loader, "base_pointer"), &machine->base_pointer) &&
        settings_flag(find(loader, "realigns_with_base_pointer"),
                      &machine->realigns_with_base_pointer, diag) &&
        settings_flag(find(loader, "spills_arguments"), &machine->spills_arguments, diag);
    machine->preserved_bytes = (unsigned)preserved_bytes;
    machine->stack_alignment = (unsigned)stack_alignment;
    target_find_set(machine->target, "volatile", &machine->volatile_registers);
    return is_valid;
}

static bool read_texts(Loader *loader)
{
    Machine *machine = loader->machine;
    Diag *diag = loader->diag;
    for (size_t i = 0; i < machine->target->class_count; i++) {
        if (machine->target->classes[i].has_exchange && !require(loader, "exchange"))
            return false;
    }
    return require(loader, "triple") && require(loader, "jump") &&
           settings_text(find(loader, "triple"), &machine->triple, diag) &&
           name_pattern_read(loader->arena, find(loader, "accepted_triples"),
                             &machine->accepted_triples, diag) &&
           settings_text(find(loader, "packages"), &machine->packages, diag) &&
           settings_text(find(loader, "jump"), &machine->jump, diag) &&
           settings_text(find(loader, "exchange"), &machine->exchange, diag) &&
           settings_text(find(loader, "address"), &machine->address, diag) &&
           read_everywhere(loader, "clang_flags", SETTING_LIST, read_clang_flag);
}

const Machine *machine_load(Arena *arena, const Target *target, Diag *diag)
{
    const Setting *root = settings_get(target->settings, "llvm");
    if (root == NULL) {
        diag_error(diag, target->settings->position, "target %s has no 'llvm' key", target->name);
        diag_help(diag, "copy the key from the nearest target in configs/targets");
        return NULL;
    }
    Loader loader = {.arena = arena, .diag = diag, .machine = ARENA_NEW(arena, Machine, 1)};
    loader.machine->target = target;
    if (!add_map(&loader, root) ||
        !read_items(&loader, settings_get(root, "include"), SETTING_LIST, read_include) ||
        !read_texts(&loader) || !read_conventions(&loader) || !require(&loader, "views") ||
        !read_everywhere(&loader, "views", SETTING_MAP, read_view) ||
        !read_everywhere(&loader, "subregisters", SETTING_MAP, read_subregister) ||
        !read_everywhere(&loader, "classes", SETTING_LIST, read_class_rule) ||
        !read_everywhere(&loader, "opcodes", SETTING_LIST, read_opcode_rule))
        return NULL;
    index_physical_registers(arena, loader.machine);
    return loader.machine;
}

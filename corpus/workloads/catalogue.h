/* The document and queries of the XML workloads. */
static const char *const queries[] = {
    "count(//item[@price > 40 and contains(note, 'ta')])",
    "sum(/catalogue/item[position() mod 3 = 0]/@price)",
    "count(//part[. = ../@id mod 7] | //item[starts-with(normalize-space(note), 'e')])",
    "string-length(translate(string(/), 'aeiou', 'AEI'))",
};

/* The caller frees it. */
static char *write_catalogue(int item_count)
{
    static char prose[4096];
    write_prose(prose, sizeof prose);
    char *text = (char *)malloc(256 * (size_t)(item_count + 1));
    char *end = text + sprintf(text, "<catalogue>");
    for (int i = 0; i < item_count; i++)
        end += sprintf(end,
                       "<item id='%d' price='%d.5'><note>%.60s &amp; &#233;</note>"
                       "<!-- parts --><part>%d</part><part>%d</part></item>\n",
                       i, i * 37 % 90, prose + i * 61 % 4000, i % 5, i % 11);
    strcpy(end, "</catalogue>");
    return text;
}

/* libxml2 parses a document, queries it and writes it out. */
#include <libxml/parser.h>
#include <libxml/xpath.h>

#include "workload.h"

#include "catalogue.h"

static void work(void)
{
    char *text = write_catalogue(2500);
    xmlDoc *document = xmlReadMemory(text, (int)strlen(text), NULL, NULL, XML_PARSE_NONET);
    require(document != NULL, "parse");
    xmlXPathContext *context = xmlXPathNewContext(document);
    for (size_t i = 0; i < sizeof queries / sizeof *queries; i++) {
        xmlXPathObject *answer = xmlXPathEval((const xmlChar *)queries[i], context);
        require(answer != NULL, queries[i]);
        add_to_digest(&answer->floatval, sizeof answer->floatval);
        xmlXPathFreeObject(answer);
    }
    xmlChar *written = NULL;
    int length = 0;
    xmlDocDumpFormatMemory(document, &written, &length, 1);
    add_to_digest(written, (size_t)length);
    xmlFree(written);
    xmlXPathFreeContext(context);
    xmlFreeDoc(document);
    free(text);
}

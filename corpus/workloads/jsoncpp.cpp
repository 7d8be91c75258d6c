/* JsonCpp builds a document, writes it, reads it back and compares the two. */
#include <json/json.h>

#include "workload.h"

static void work(void)
{
    static char prose[4096];
    write_prose(prose, sizeof prose);
    Json::Value records;
    for (int i = 0; i < 2000; i++) {
        Json::Value &record = records[std::string(prose + i, 12)];
        record["id"] = i;
        record["open"] = i % 3 == 0;
        record["note"] = std::string(prose + i * 61 % 4000, 70);
        for (int part = 0; part < i % 8; part++)
            record["parts"].append(part * i);
    }
    std::string text = Json::writeString(Json::StreamWriterBuilder(), records);
    std::unique_ptr<Json::CharReader> reader(Json::CharReaderBuilder().newCharReader());
    Json::Value read;
    require(reader->parse(text.data(), text.data() + text.size(), &read, nullptr), "parse");
    require(read == records, "round trip");
    add_to_digest(text.data(), text.size());
}

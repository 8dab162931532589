#include "core/files/stray_comma.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <sstream>

namespace rackwright::yaml {
namespace {

using YAML::anchor_t;
using YAML::Mark;
using Style = YAML::EmitterStyle::value;

struct DocumentStart : YAML::EventHandler {
    Mark mark = Mark::null_mark();

    void OnDocumentStart(const Mark& start) override { mark = start; }
    void OnDocumentEnd() override {}
    void OnNull(const Mark&, anchor_t) override {}
    void OnAlias(const Mark&, anchor_t) override {}
    void OnScalar(const Mark&, const std::string&, anchor_t, const std::string&) override {}
    void OnSequenceStart(const Mark&, const std::string&, anchor_t, Style) override {}
    void OnSequenceEnd() override {}
    void OnMapStart(const Mark&, const std::string&, anchor_t, Style) override {}
    void OnMapEnd() override {}
};

} // namespace

std::optional<int> strayCommaIn(const std::string& text) {
    if (text.find(',') == std::string::npos) {
        return std::nullopt;
    }
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    DocumentStart start;
    for (int before = start.mark.pos; parser.HandleNextDocument(start); before = start.mark.pos) {
        if (start.mark.pos == before) {
            return start.mark.line + 1;
        }
    }
    return std::nullopt;
}

} // namespace rackwright::yaml

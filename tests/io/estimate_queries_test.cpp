#include "core/export/output/estimate_queries.h"
#include "core/store/catalog/catalog_json.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace rackwright {
namespace {

using nlohmann::json;
using testing::HasSubstr;

/// The answer for Llama 3.1 70B on eight H100, with some fields replaced.
json answerWith(const char* patch) {
    json query{{"task", "inference"}, {"model", "llama-3.1-70b"}, {"accelerator", "h100-sxm"}, {"gpus", 8}};
    query.merge_patch(json::parse(patch));
    return json::parse(EstimateQueries(builtInCatalog()).answer(query.dump()));
}

TEST(EstimateQueries, TheRequiredFieldsAloneGetALayoutThatFits) {
    const json serving = answerWith("{}");
    EXPECT_EQ(serving.at("fits"), true);
    EXPECT_GE(serving.at("used").at("tp"), 4);
    EXPECT_EQ(serving.at("used").at("pp"), 1);
    for (const char* metric : {"output_tokens_per_s", "ttft_ms", "tpot_ms"}) {
        EXPECT_LT(serving.at("range").at(metric).at(0), serving.at(metric));
        EXPECT_GT(serving.at("range").at(metric).at(1), serving.at(metric));
    }
    EXPECT_EQ(answerWith(R"({"task": "training", "gpus": 64})").at("fits"), true);
}

TEST(EstimateQueries, AModelDefaultsToTheFormatThatItIsPublishedIn) {
    const json answer = answerWith(R"({"model": "gpt-oss-120b", "gpus": 1})");
    EXPECT_EQ(answer.at("used").at("weights"), "mxfp4");
    EXPECT_EQ(answer.at("fits"), true);
}

TEST(EstimateQueries, Training175BOnOneH100DoesNotFitButHasASpeed) {
    const json answer = answerWith(R"({"task": "training", "model": "gpt3-175b", "gpus": 1})");
    EXPECT_EQ(answer.at("fits"), false);
    EXPECT_EQ(answer.at("bottleneck"), "memory-capacity");
    EXPECT_NEAR(answer.at("memory_gib").get<double>(), 3.15e12 / bytesPerGibibyte, 30);
    EXPECT_GT(answer.at("tokens_per_s_per_gpu"), 0);
}

TEST(EstimateQueries, SaysWhatIsUnknown) {
    EXPECT_THAT(answerWith(R"({"accelerator": "rubin"})").at("warnings").dump(), HasSubstr("benchmark"));
    EXPECT_TRUE(answerWith(R"({"accelerator": "tpu-v6e"})").at("watts_per_gpu").is_null());
    EXPECT_THAT(answerWith(R"({"input_tokens": 200000})").at("warnings").dump(), HasSubstr("131,072 tokens"));
}

TEST(EstimateQueries, ABadFieldIsNamed) {
    for (const auto& [patch, message] : {
             std::pair{R"({"task": "dreaming"})", "task: 'dreaming'"},
             {R"({"model": null})", "model: missing"},
             {R"({"accelerator": "h100-smx"})", "did you mean 'h100-sxm'"},
             {R"({"gpus": null})", "gpus: missing"},
             {R"({"gpus": 0})", "gpus: "},
             {R"({"gpus": -1})", "gpus: "},
             {R"({"gpus": "eight"})", "gpus: "},
             {R"({"tp": 3})", "not a multiple"},
             {R"({"ep": 2})", "ep: the model has no experts"},
             {R"({"weights": "fp7"})", "weights: 'fp7' is not one of"},
             {R"({"concurrency": "lots"})", "concurrency: "},
             {R"({"concurrency": 0})", "concurrency: "},
             {R"({"input_tokens": 1e300})", "input_tokens: "},
             {R"({"shared_prefix_tokens": 5000})", "shared_prefix_tokens: "},
             {R"({"concurency": 4})", "did you mean 'concurrency'"},
             {R"({"task": "training", "tp": 1, "global_batch": 4})", "global_batch: "},
             {R"({"task": "training", "global_batch": -4})", "global_batch: "},
             {R"({"task": "training", "precision": "int4"})", "precision: "},
         }) {
        EXPECT_THAT(answerWith(patch).value("error", "accepted"), HasSubstr(message)) << patch;
    }
}

TEST(EstimateQueries, ALineThatIsNotAQueryGetsOneLineOfError) {
    EstimateQueries queries(builtInCatalog());
    for (const char* line : {"", "{", "[1]", "\xFF\xFE", "null"}) {
        const std::string answer = queries.answer(line);
        EXPECT_TRUE(json::parse(answer).contains("error"));
        EXPECT_EQ(answer.find('\n'), std::string::npos);
    }
}

} // namespace
} // namespace rackwright

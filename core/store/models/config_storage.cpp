// Which of a checkpoint's matrices are quantised, and to what.
#include "core/base/format.h"
#include "core/store/models/config_layers.h"

#include <QRegularExpression>

#include <algorithm>
#include <map>

namespace rackwright::config {
namespace {

std::optional<Precision> precisionNamed(const std::string& name) {
    const std::string word = lowered(name);
    for (const auto& [part, precision] : {std::pair{"nvfp4", Precision::Nvfp4},
                                          {"mxfp4", Precision::Mxfp4},
                                          {"mxfp8", Precision::Mxfp8},
                                          {"int4", Precision::Int4},
                                          {"w4a", Precision::Int4},
                                          {"fp4", Precision::Mxfp4},
                                          {"fp8", Precision::Fp8},
                                          {"int8", Precision::Int8},
                                          {"w8a", Precision::Int8}}) {
        if (word.find(part) != std::string::npos) {
            return precision;
        }
    }
    return std::nullopt;
}

std::optional<Precision> precisionOfBits(Count bits, bool floating, Count group) {
    if (bits == 8) {
        return floating ? Precision::Fp8 : Precision::Int8;
    }
    if (bits != 4) {
        return std::nullopt;
    }
    if (!floating) {
        return Precision::Int4;
    }
    return group == 32 ? Precision::Mxfp4 : Precision::Nvfp4;
}

/// Says how the matrices of some names are stored. The first rule that names a matrix holds.
class Rules {
public:
    explicit Rules(const ConfigKeys& keys) : keys_(keys) {}

    void add(const char* key, const std::string& pattern, Precision precision) {
        QString text = QString::fromStdString(pattern);
        if (text == "Linear") {
            otherwise = precision;
            return;
        }
        if (text.contains("vis") || text.startsWith("mtp") || text.contains(".mtp")) {
            return;
        }
        Count layer = everyLayer;
        if (text.startsWith("re:")) {
            text = "^(?:" + text.mid(3) + ")";
        } else {
            // What comes before the layer's number differs between families, and one expert stands for all.
            static const QRegularExpression layered(R"(^.*?layers\.(\d{1,4}|\*)\.?)");
            static const QRegularExpression expert(R"(experts\.\d+)");
            if (const QRegularExpressionMatch start = layered.match(text); start.hasMatch()) {
                layer = start.captured(1) == "*" ? everyLayer : start.captured(1).toInt();
                text = start.capturedLength() < text.size() ? text.mid(start.capturedLength()) : "*";
            }
            text = R"((^|\.))" + QRegularExpression::escape(text.replace(expert, "experts.0")).replace(R"(\*)", ".*") +
                   R"((\.|$))";
        }
        constexpr std::size_t mostRules = 256;
        std::vector<Rule>& rules = byLayer_[layer];
        const QRegularExpression& names = compiled_.try_emplace(text, text).first->second;
        if (rules.size() >= mostRules || !names.isValid()) {
            keys_.refuse(key, names.isValid() ? "more than 256 names for one layer"
                                              : inQuotes(pattern) + " is not a valid pattern");
        } else if (std::ranges::count(rules, &names, &Rule::names) == 0) {
            rules.push_back({&names, precision, ++added_});
        }
    }

    void addAll(const ConfigKeys& owner, const char* key, Precision precision) {
        const nlohmann::json* patterns = owner.anyList({key});
        for (const nlohmann::json& pattern : patterns != nullptr ? *patterns : nlohmann::json::array()) {
            add(key, pattern.is_string() ? pattern.get<std::string>() : "?", precision);
        }
    }

    /// `modules` are what families call the block that holds the matrix, and `matrices` what they call the matrix.
    Precision of(Count layer, const QStringList& modules, const QStringList& matrices, Precision usual) const {
        const Rule* first = nullptr;
        for (const Count scope : {everyLayer, layer}) {
            const auto rules = byLayer_.find(scope);
            for (std::size_t at = 0; rules != byLayer_.end() && at < rules->second.size(); ++at) {
                const Rule& rule = rules->second[at];
                if ((first == nullptr || rule.order < first->order) && rule.covers(layer, modules, matrices)) {
                    first = &rule;
                }
            }
        }
        return first != nullptr ? first->precision : usual;
    }

    std::optional<Precision> otherwise;

private:
    static constexpr Count everyLayer = -1;

    struct Rule {
        const QRegularExpression* names;
        Precision precision;
        int order;

        bool covers(Count layer, const QStringList& modules, const QStringList& matrices) const {
            const QString start = "model.layers." + QString::number(layer) + '.';
            return std::ranges::any_of(modules, [&](const QString& module) {
                return std::ranges::any_of(matrices, [&](const QString& matrix) {
                    return QString(start + module + '.' + matrix).contains(*names);
                });
            });
        }
    };

    const ConfigKeys& keys_;
    std::map<Count, std::vector<Rule>> byLayer_;
    std::map<QString, QRegularExpression> compiled_;
    int added_ = 0;
};

/// Parameters by the format that they are stored in.
struct Formats {
    std::map<Precision, double> parameters;

    StoredWeights stored() const {
        double all = 0;
        double size = 0;
        for (const auto& [precision, count] : parameters) {
            all += count;
            size += count * bytesPerValue(precision);
        }
        return all > 0 ? StoredWeights{std::ranges::max_element(parameters, {},
                                                                [](const auto& entry) { return entry.second; })
                                           ->first,
                                       size / all}
                       : StoredWeights{};
    }
};

/// Gives the side of the blocks that share a scale, or 0.
Count readRules(const ConfigKeys& keys, Rules& rules, Precision plain) {
    for (const char* key : {"ignore", "exclude_modules", "modules_to_not_convert", "ignored_layers", "exclude",
                            "llm_int8_skip_modules"}) {
        rules.addAll(keys, key, plain);
    }
    if (const auto layers = keys.section("quantized_layers")) {
        for (const auto& [name, entry] : layers->object().items()) {
            const auto own = layers->section(name.c_str());
            rules.add("quantized_layers", name,
                      precisionNamed(own ? own->text("quant_algo").value_or("") : "").value_or(plain));
        }
    }
    const nlohmann::json* block = keys.anyList({"weight_block_size"});
    const auto groups = keys.section("config_groups");
    const nlohmann::json none = nlohmann::json::object();
    for (const auto& [name, entry] : (groups ? groups->object() : none).items()) {
        const auto group = groups->section(name.c_str());
        if (const auto weights = group ? group->section("weights") : std::nullopt) {
            const Precision precision =
                precisionOfBits(weights->orZero({"num_bits"}, 64), weights->text("type") == "float",
                                weights->whole({"group_size"}, mostWidth, -1).value_or(0))
                    .value_or(plain);
            group->find("targets") != nullptr ? rules.addAll(*group, "targets", precision)
                                              : rules.add("targets", "Linear", precision);
            block = block != nullptr ? block : weights->anyList({"block_structure"});
        }
    }
    const Count bits = keys.flag("load_in_4bit").value_or(false)   ? 4
                       : keys.flag("load_in_8bit").value_or(false) ? 8
                                                                   : keys.orZero({"bits", "w_bit"}, 64);
    for (const std::optional<Precision> named :
         {precisionNamed(keys.text("quant_algo").value_or("")), precisionNamed(keys.text("quant_method").value_or("")),
          precisionOfBits(bits, false, 0)}) {
        rules.otherwise = rules.otherwise ? rules.otherwise : named;
    }
    const bool square =
        block != nullptr && !block->empty() && block->front().is_number_unsigned() && block->front() <= mostHeadSize;
    return square ? block->front().get<Count>() : 0;
}

struct Census {
    Formats trunk;
    Formats experts;
};

Census censusOf(const Rules& rules, const Layers& layers, const ModelShape& shape, bool denseBesideExperts,
                Precision usual, Precision usualOfExperts) {
    static const QStringList feedForward{"mlp", "feed_forward", "ffn", "mixer", "block_sparse_moe"};
    const auto within = [](const QStringList& parts) {
        QStringList modules;
        for (const QString& outer : feedForward) {
            for (const QString& part : parts) {
                modules.append(outer + '.' + part);
            }
        }
        return modules;
    };
    const QStringList shared = denseBesideExperts ? QStringList{"mlp"} : within({"shared_experts", "shared_expert"});
    const QStringList routed = denseBesideExperts ? QStringList{"experts.0", "moe.experts.0"} : within({"experts.0"});
    Census census;
    for (Count index = 0; index < std::ssize(layers); ++index) {
        const Layer& layer = layers[static_cast<std::size_t>(index)];
        // A block's matrices are taken as two: those that lead in, and the one that leads out.
        const auto add = [&](Formats& formats, const QStringList& modules, Count parameters, double outward,
                             Precision unless) {
            static const QStringList in{"q_proj",       "q_b_proj", "in_proj",      "in_proj_qkv",
                                        "in_proj_qkvz", "up_proj",  "gate_up_proj", "w1"};
            static const QStringList out{"o_proj", "out_proj", "down_proj", "w2"};
            for (const auto& [matrices, share] : {std::pair(&in, 1 - outward), {&out, outward}}) {
                if (parameters > 0) {
                    formats.parameters[rules.of(index, modules, *matrices, unless)] +=
                        share * static_cast<double>(parameters);
                }
            }
        };
        const bool recurrent = layer.mixer == Mixer::Recurrent;
        const double down = shape.gated ? 1.0 / 3 : 0.5;
        add(census.trunk,
            recurrent ? QStringList{"linear_attn", "mixer", "mamba", "self_attn"}
                      : QStringList{"self_attn", "attn", "attention", "mixer"},
            layer.mixerParameters, recurrent ? 0.3 : 0.45, usual);
        add(census.trunk, feedForward, layer.denseParameters, down, usual);
        if (layer.feedForward == FeedForward::Experts) {
            add(census.trunk, shared, shape.mixture.sharedParameters, down, usual);
            add(census.experts, routed, shape.mixture.experts * shape.mixture.parametersPerExpert, down,
                usualOfExperts);
        }
    }
    return census;
}

void readQuantisation(const ConfigKeys& keys, const ConfigKeys& text, const Layers& layers, ModelShape& shape) {
    const Precision plain = shape.publishedPrecision;
    Rules rules(keys);
    // What is left out when an FP8 checkpoint is quantised further stays in FP8.
    const bool requantised = keys.text("quant_method") == "fp8" && keys.text("quant_algo");
    const Count block = readRules(keys, rules, requantised ? Precision::Fp8 : plain);
    const Precision usual = rules.otherwise.value_or(plain);
    const Precision ofExperts = precisionNamed(text.text("expert_dtype").value_or("")).value_or(usual);
    // That method knows only how to store experts.
    const bool expertsOnly = keys.text("quant_method") == "mxfp4" && shape.hasExperts();
    Census census = censusOf(rules, layers, shape, text.flag("enable_moe_block").value_or(false),
                             expertsOnly ? plain : usual, ofExperts);
    const Checkpoint stored{census.trunk.stored(), census.experts.stored(), block};
    Formats quantised = census.trunk;
    for (const auto& [precision, count] : census.experts.parameters) {
        quantised.parameters[precision] += count;
    }
    quantised.parameters.erase(plain);
    if (quantised.parameters.empty()) {
        shape.warnings.emplace_back("Its quantization_config is not a known kind, so 16-bit weights are assumed.");
        return;
    }
    shape.publishedPrecision = quantised.stored().precision;
    shape.checkpoint = stored;
}

/// The files' own size outranks any count, where the two are further apart than drafting layers explain.
void holdToSize(double stated, ModelShape& shape) {
    Checkpoint stored = shape.checkpoint.value_or(Checkpoint{{shape.publishedPrecision}, {shape.publishedPrecision}});
    const auto trunk = static_cast<double>(trunkParameterCount(shape));
    const auto experts = static_cast<double>(expertParameterCount(shape));
    const double rest = 2 * (static_cast<double>(parameterCount(shape)) - trunk - experts);
    const double counted = trunk * stored.trunk.bytesEach + experts * stored.experts.bytesEach;
    const double ratio = (stated - rest) / counted;
    if (ratio > 0.95 && ratio < (shape.predictsAhead ? 1.1 : 1.05)) {
        return;
    }
    const std::string sizes = "Its files hold " + formatBytes(bytes(stated)) + ", and its configuration describes " +
                              formatBytes(bytes(counted + rest));
    // Far less is a part of a checkpoint, such as an adapter.
    if (!(ratio > 0.2)) {
        shape.warnings.push_back(sizes + ", which is used.");
        return;
    }
    shape.warnings.push_back(sizes + ". The files' size is used.");
    if (!shape.checkpoint && ratio < 0.6) {
        shape.publishedPrecision = stored.trunk.precision = stored.experts.precision =
            ratio < 0.4 ? Precision::Int4 : Precision::Fp8;
    }
    stored.trunk.bytesEach *= ratio;
    stored.experts.bytesEach *= ratio;
    shape.checkpoint = stored;
}

} // namespace

void readStorage(const ConfigKeys& root, const ConfigKeys& text, const Layers& layers, ModelShape& shape) {
    const std::string type = text.text("torch_dtype").value_or(text.text("dtype").value_or(""));
    shape.publishedPrecision = type == "float16" ? Precision::Fp16 : Precision::Bf16;
    const ConfigKeys& owner = root.find("quantization_config") != nullptr ? root : text;
    if (const auto quantisation = owner.section("quantization_config")) {
        readQuantisation(*quantisation, text, layers, shape);
    }
    // An engine narrows 32-bit weights as it loads them.
    if (const auto size = root.whole({checkpointBytesKey}, Count{1} << 52); size && type != "float32") {
        holdToSize(static_cast<double>(*size), shape);
    }
}

} // namespace rackwright::config

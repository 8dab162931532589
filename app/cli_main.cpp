#include "app/cost_verbs.h"
#include "app/exchange_verbs.h"
#include "app/facility_verbs.h"
#include "core/document/reports/report.h"
#include "core/io/logging.h"

#include <CLI/CLI.hpp>
#include <QGuiApplication>

#include <iostream>

namespace {

using namespace rackwright;

using Verb = Result<verbs::ExitStatus> (*)(const verbs::Arguments&);

struct Invocation {
    Verb verb = nullptr;
    verbs::Arguments arguments;
    bool verbose = false;
};

void declareExchangeCommands(CLI::App& program, CLI::App& catalog, Invocation& call) {
    verbs::Arguments& arguments = call.arguments;
    const auto command = [&](CLI::App& parent, const char* name, const char* does, Verb verb) {
        return parent.add_subcommand(name, does)->callback([&call, verb] { call.verb = verb; });
    };
    const auto output = [&](CLI::App* added, const char* what) {
        return added->add_option("-o,--output", arguments.output, what)->type_name("PATH");
    };
    const auto plan = [&](CLI::App* added) { added->add_option("PLAN", arguments.input, "A .rackplan")->required(); };

    CLI::App* import =
        command(program, "import", "Make a plan from inventories in CSV, TSV or XLSX", verbs::importInventories);
    import->add_option("FILE", arguments.sources, "Lists of devices, racks or power feeds")->required();
    output(import, "The .rackplan to write")->required();
    import->add_option("--map", arguments.mappings, "Read a field from this heading, letter or number")
        ->type_name("FIELD=COLUMN")
        ->allow_extra_args(false);
    import->add_option("--assume", arguments.assumptions, "Settle what a file leaves open, as its warning says")
        ->type_name("KEY=ANSWER")
        ->allow_extra_args(false);
    import->add_option("--header-row", arguments.headerRow, "The row of the headings, or 0 if there are none")
        ->type_name("N")
        ->check(CLI::NonNegativeNumber.description(""));
    import->add_option("--into", arguments.input, "Bring this plan up to date, and list what changed")
        ->type_name("PLAN");

    CLI::App* exported = command(program, "export", "Write a plan for other programs", verbs::exportFiles);
    plan(exported);
    exported->add_option("--format", arguments.format, "inventory, xlsx, netbox, svg, png, dxf, cables or labels")
        ->required();
    output(exported, "The file to write, or for netbox the folder")->required();
    exported->add_option("--view", arguments.view, "For svg and png: front (the default), rear or floor");
    exported->add_option("--room", arguments.room, "For svg, png and dxf: draw only this room");

    CLI::App* readings =
        command(program, "readings", "Set logs of power, temperature and GPU use against a plan", verbs::readings);
    plan(readings);
    readings->add_option("LOG", arguments.sources, "Logs to add to those that the plan holds");
    readings->add_flag("--use-peaks", arguments.usePeaks, "Let measured peaks stand in for nameplates");
    output(readings, "Save the plan with its readings here");

    command(catalog, "import", "Add NetBox types or shared items to your own catalog", verbs::importCatalog)
        ->add_option("PATH", arguments.sources, "YAML or JSON files, or folders of YAML")
        ->required();
    CLI::App* shared = command(catalog, "export", "Write items as a file to share", verbs::exportCatalog);
    shared->add_option("ID", arguments.sources, "The items; with none, all of your own");
    output(shared, "The JSON file to write")->required();
    CLI::App* update =
        command(catalog, "update", "Show where a plan's figures differ from the catalog's", verbs::updatePlanItems);
    plan(update);
    output(update, "Save the plan with the catalog's figures here");
}

void declareCostCommands(CLI::App& program, Invocation& call) {
    verbs::Arguments& arguments = call.arguments;
    const auto command = [&](const char* name, const char* does, Verb verb, const char* output) {
        CLI::App* added = program.add_subcommand(name, does)->callback([&call, verb] { call.verb = verb; });
        added->add_option("PLAN", arguments.input, "A .rackplan, or a brief to design")->required();
        added->add_option("--prices", arguments.sources, "Take prices from this CSV or XLSX")
            ->type_name("FILE")
            ->allow_extra_args(false);
        added->add_option("--set", arguments.assumptions, "Change a term of the brief's costs, such as years=5")
            ->type_name("KEY=VALUE")
            ->allow_extra_args(false);
        added->add_option("-o,--output", arguments.output, output)->type_name("FILE");
        return added;
    };
    command("cost", "Give the bill of materials, the ownership cost, and whether to rent", verbs::costs,
            "Also write the client's bill of materials as XLSX")
        ->add_flag("--internal", arguments.internal, "Show your costs and margins, and the hosting offers");
    command("options", "Compare a plan's options side by side", verbs::options, "Save the plan here")
        ->add_flag("--propose", arguments.propose, "First add lowest cost, balanced and room to grow");
}

void declareCommands(CLI::App& program, Invocation& call) {
    verbs::Arguments& arguments = call.arguments;
    program.set_version_flag("--version", "Rackwright " RACKWRIGHT_VERSION);
    program.add_flag("--json", arguments.json, "Print the result as JSON");
    program.add_option("--option", arguments.option, "Use this option of the plan, or 'baseline'")->type_name("NAME");
    program.add_flag("--verbose", call.verbose, "Log to standard error");
    program.footer("--json, --option and --verbose go with any command.\nExit status: 0 done, 1 the plan is not ready, "
                   "2 bad input or usage.");
    program.fallthrough();
    program.require_subcommand(1);

    const auto command = [&](CLI::App& parent, const char* name, const char* does, Verb verb, const char* input,
                             const char* inputIs) {
        CLI::App* added = parent.add_subcommand(name, does)->callback([&call, verb] { call.verb = verb; });
        if (input != nullptr) {
            added->add_option(input, arguments.input, inputIs)->required();
        }
        return added;
    };
    const auto writes = [&](CLI::App* added, const char* what) {
        added->add_option("-o,--output", arguments.output, what)->required()->type_name("FILE");
    };

    writes(command(program, "design", "Size a brief's workloads, rack the best hardware and save a plan", verbs::design,
                   "BRIEF", "A YAML or JSON brief"),
           "The .rackplan to write");
    command(program, "check", "Give a plan's verdict, budgets and findings", verbs::check, "PLAN", "A .rackplan");
    command(program, "fit", "Count how many more of a device the racks take, and what stops the next", verbs::fit,
            "PLAN", "A .rackplan")
        ->add_option("--type", arguments.type, "The device's catalog id")
        ->required()
        ->type_name("ID");
    command(program, "power", "Give the power chain's load in every single failure", verbs::power, "PLAN",
            "A .rackplan")
        ->add_option("--out", arguments.outages, "Take this out first, as the failure table names it")
        ->type_name("NAME")
        ->allow_extra_args(false);
    command(program, "network", "Give the networks, storage, cables and build phases", verbs::network, "PLAN",
            "A .rackplan");
    command(program, "cooling", "Give the air and liquid balance, and the design PUE", verbs::cooling, "PLAN",
            "A .rackplan");
    command(program, "match", "Rank the catalog's systems for each workload", verbs::match, "FILE",
            "A brief or a .rackplan");
    CLI::App* airflow = command(program, "airflow", "Estimate the temperature at each rack's inlet", verbs::airflow,
                                "FILE", "A .rackplan, or a room's geometry in JSON");
    airflow->add_option("--room", arguments.room, "Only this room")->type_name("NAME");
    airflow->add_option("--out", arguments.outages, "With this cooler out")
        ->type_name("COOLER")
        ->allow_extra_args(false);
    airflow->add_option("--remedies", arguments.remediesFor, "Try edits that could cool this rack")->type_name("RACK");
    declareCostCommands(program, call);
    CLI::App* report = program.add_subcommand("report", "Write a document")->require_subcommand(1);
    for (const Named<Report>& kind : namesOf<Report>) {
        CLI::App* added = command(*report, kind.key.data(), kind.label.data(), verbs::report, "PLAN", "A .rackplan");
        added->preparse_callback([&arguments, kind](std::size_t) { arguments.format = kind.key; });
        writes(added, "The PDF to write, or a .docx for Word");
        added->add_option("--paper", arguments.paper, "a4 (the default) or letter");
        added->add_option("--units", arguments.units, "metric or imperial; the default is the plan's");
        if (kind.value == Report::Audit) {
            added->add_flag("--airflow", arguments.withAirflow, "Append every room's temperature map");
        }
    }
    command(program, "model", "Give a model's shape", verbs::model, "MODEL",
            "A catalog id, or a Hugging Face config.json");
    command(program, "estimate", "Answer one JSON query a line with memory and speed", verbs::estimate, "FILE",
            "The queries, or - for standard input");
    CLI::App* catalog = program.add_subcommand("catalog", "The built-in catalog, and your own")->require_subcommand(1);
    command(*catalog, "list", "List every item", verbs::listCatalog, nullptr, nullptr);
    declareExchangeCommands(program, *catalog, call);
}

/// CLI11 reports a misspelt command as a missing one.
std::string usageProblem(const CLI::App& program, const CLI::ParseError& problem) {
    const std::vector<std::string> strays = program.remaining(true);
    return strays.empty() ? problem.what() : "'" + strays.front() + "' is not known here";
}

int run(int argc, char** argv) {
    CLI::App program("Plan GPU datacenters from the command line.", "rackwright-cli");
    Invocation call;
    declareCommands(program, call);
    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& helpOrVersion) {
        return program.exit(helpOrVersion);
    } catch (const CLI::ParseError& problem) {
        std::cerr << "rackwright-cli: " << usageProblem(program, problem) << "; see --help\n";
        return verbs::BadInput;
    }

    logToTerminal(call.verbose);
    // Only documents and drawings need fonts, and nothing needs a display.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    int noArguments = 1;
    const std::unique_ptr<QCoreApplication> application = call.verb == verbs::report || call.verb == verbs::exportFiles
                                                              ? std::make_unique<QGuiApplication>(noArguments, argv)
                                                              : std::make_unique<QCoreApplication>(noArguments, argv);
    const Result<verbs::ExitStatus> status = call.verb(call.arguments);
    if (!status) {
        std::cerr << "rackwright-cli: " << status.error().message << "\n";
    }
    return status.value_or(verbs::BadInput);
}

} // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception& problem) {
        std::cerr << "rackwright-cli: " << problem.what() << "\n";
        return verbs::BadInput;
    }
}

#include "app/command_line.h"

#include "core/document/reports/report.h"
#include "core/files/version.h"
#include "core/plan/bounds.h"

#include <CLI/CLI.hpp>

#include <iostream>

namespace rackwright {
namespace {

/// Declares one command's operands and flags.
class Command {
public:
    Command(CLI::App& parent, Invocation& call, const std::string& name, const std::string& does,
            decltype(Invocation::verb) verb)
        : arguments_(call.arguments), app_(*parent.add_subcommand(name, does)) {
        app_.callback([&call, verb] { call.verb = verb; });
    }

    Command& input(const char* name, const char* is) {
        app_.add_option(name, arguments_.input, is)->required();
        return *this;
    }
    Command& plan() { return input("PLAN", "A .rackplan"); }
    Command& sources(const char* name, const char* are, bool required) {
        app_.add_option(name, arguments_.sources, are)->required(required);
        return *this;
    }
    Command& output(const char* is, bool required) {
        app_.add_option("-o,--output", arguments_.output, is)->type_name("PATH")->required(required);
        return *this;
    }
    Command& flag(const char* name, bool& value, const char* does) {
        app_.add_flag(name, value, does);
        return *this;
    }
    Command& phase(const char* does) {
        app_.add_option("--phase", arguments_.phase, does)->type_name("N")->check(CLI::PositiveNumber.description(""));
        return *this;
    }

    /// For a command that reads people's spreadsheets.
    Command& answers() {
        return option("--assume", "KEY=ANSWER", arguments_.assumptions,
                      "Settle what a file leaves open, as its warning says")
            .option("--encoding", "NAME", arguments_.encoding,
                    "Read text files in this encoding, such as windows-1250");
    }
    /// One that fills a list takes one value each time that it is given.
    template <class Value>
    Command& option(const char* name, const char* valueName, Value& value, const char* does, bool required = false) {
        app_.add_option(name, value, does)->type_name(valueName)->allow_extra_args(false)->required(required);
        return *this;
    }

    CLI::App& app() { return app_; }

private:
    verbs::Arguments& arguments_;
    CLI::App& app_;
};

void declarePlanning(CLI::App& program, Invocation& call) {
    Command(program, call, "design", "Size a brief's workloads, rack the best hardware and save a plan", verbs::design)
        .input("BRIEF", "A YAML or JSON brief")
        .output("The .rackplan to write", true);
    Command(program, call, "check", "Give a plan's verdict, budgets and findings", verbs::check).plan();
    Command(program, call, "match", "Rank the catalog's systems for each workload", verbs::match)
        .input("FILE", "A brief or a .rackplan");
    Command(program, call, "model", "Give a model's shape", verbs::model)
        .input("MODEL", "A catalog id, or a Hugging Face config.json");
    Command(program, call, "estimate", "Answer one JSON query a line with memory and speed", verbs::estimate)
        .input("FILE", "The queries, or - for standard input");
}

void declareBenchmarks(CLI::App& program, Invocation& call) {
    verbs::Arguments& arguments = call.arguments;
    CLI::App& benchmark =
        *program.add_subcommand("benchmark", "Measure a deployment, and calibrate its count")->require_subcommand(1);
    const auto chosen = [&](Command command) {
        return command.option("--workload", "NAME", arguments.workload, "The workload, where the plan serves several")
            .option("--type", "ID", arguments.type, "The system, instead of the one in the plan");
    };
    chosen({benchmark, call, "commands", "Print a script that serves and benchmarks it with vLLM or SGLang",
            verbs::benchmarkCommands})
        .input("PLAN", "A .rackplan, or a brief to design");
    chosen({benchmark, call, "import", "Calibrate it on the result files", verbs::importBenchmarks})
        .plan()
        .sources("RESULT", "What the benchmarks saved", true)
        .option("--gpus", "N", arguments.gpus, "The GPUs that served a run which does not say")
        .output("Save the plan with its benchmarks here", false);
}

void declareFacility(CLI::App& program, Invocation& call) {
    verbs::Arguments& arguments = call.arguments;
    Command(program, call, "fit", "Count how many more of a device the racks take, and what stops the next", verbs::fit)
        .plan()
        .option("--type", "ID", arguments.type, "The device's catalog id", true)
        .option("--tenant", "NAME", arguments.tenant, "Count for this tenant, instead of the plan's client");
    Command(program, call, "missing", "List the figures that checks wait for, the most important first", verbs::missing)
        .plan();
    Command(program, call, "power", "Give the power chain's load in every single failure", verbs::power)
        .plan()
        .option("--out", "NAME", arguments.outages, "Take this out first, as the failure table names it");
    Command(program, call, "cooling", "Give the air and liquid balance, and the design PUE", verbs::cooling).plan();
    Command(program, call, "plant", "Size the power and the cooling that the load lacks", verbs::plant)
        .plan()
        .option("--power", "KIND", arguments.design["power"], "n+1, 2n, 3-to-make-2 or 4-to-make-3")
        .option("--cooling", "KIND", arguments.design["cooling"], "n or n+1")
        .option("--growth", "SHARE", arguments.design["growth"], "A margin on the load, such as 20%")
        .output("Save the plan with its plant here", false);
    Command(program, call, "network", "Give the networks, storage, cables and build phases", verbs::network)
        .plan()
        .flag("--compare", arguments.compare, "Also compare InfiniBand, Ethernet and oversubscription");
    Command(program, call, "airflow", "Estimate the temperature at each rack's inlet", verbs::airflow)
        .input("FILE", "A .rackplan, or a room's geometry in JSON")
        .option("--room", "NAME", arguments.room, "Only this room")
        .option("--out", "COOLER", arguments.outages, "With this cooler out")
        .option("--remedies", "RACK", arguments.remediesFor, "Try edits that could cool this rack");
}

void declareLifecycle(CLI::App& program, Invocation& call) {
    verbs::Arguments& arguments = call.arguments;
    Command(program, call, "capacity", "Give the usable and the stranded power, and when each resource runs out",
            verbs::capacity)
        .plan();
    Command(program, call, "phases", "Give each build phase's load, price, dates and verdict", verbs::phases).plan();
    Command(program, call, "install", "Mark the option in view as installed", verbs::install)
        .plan()
        .phase("Only its phases up to this one")
        .output("The .rackplan to write", true);
    Command(program, call, "decommission", "Take existing devices, racks or units out of the site", verbs::decommission)
        .plan()
        .sources("NAME", "What is gone", true)
        .output("The .rackplan to write", true);
    Command(program, call, "replace", "Give every device of one model another", verbs::replace)
        .plan()
        .option("--type", "ID", arguments.type, "The model that goes", true)
        .option("--with", "ID", arguments.with, "The model that comes", true)
        .output("The .rackplan to write", true);
    Command(program, call, "share", "Write a copy of the plan that one tenant may see", verbs::share)
        .plan()
        .option("--tenant", "NAME", arguments.tenant, "Whom it is for", true)
        .output("The .rackplan to write", true);
    Command(program, call, "diff", "Say what changed between two plans, or since a revision", verbs::diff)
        .plan()
        .sources("LATER", "The plan to compare it with", false)
        .option("--revision", "NAME", arguments.revision, "Compare this revision with the plan")
        .option("--against", "NAME", arguments.against, "Compare this option, or 'baseline', with the one in view")
        .output("Also write the comparison, with its drawings, as a PDF", false);
    CLI::App& revision =
        *program.add_subcommand("revision", "The issued copies that a plan holds")->require_subcommand(1);
    Command(revision, call, "issue", "Freeze a named, dated copy inside the plan", verbs::issueRevision)
        .plan()
        .option("--name", "NAME", arguments.name, "Such as A", true)
        .option("--document", "KIND", arguments.document, "Keep this document's PDF with it, such as audit or quote")
        .output("Save the plan here, instead of over itself", false);
    Command(revision, call, "list", "List them", verbs::listRevisions).plan();
    Command(revision, call, "open", "Write one as a plan of its own", verbs::openRevision)
        .plan()
        .option("--name", "NAME", arguments.name, "Which", true)
        .output("The .rackplan to write", true);
}

void declareCosts(CLI::App& program, Invocation& call) {
    verbs::Arguments& arguments = call.arguments;
    const auto priced = [&](Command command) {
        return command.input("PLAN", "A .rackplan, or a brief to design")
            .option("--prices", "FILE", arguments.sources, "Take prices from this CSV or XLSX")
            .answers()
            .option("--set", "KEY=VALUE", arguments.terms, "Change a term of the brief's costs, such as years=5");
    };
    priced({program, call, "cost", "Give the bill of materials, the ownership cost, and whether to rent", verbs::costs})
        .output("Also write the client's bill of materials as XLSX", false)
        .flag("--internal", arguments.internal, "Show your costs and margins, and the hosting offers");
    priced({program, call, "options", "Compare a plan's options side by side", verbs::options})
        .output("Save the plan here", false)
        .flag("--propose", arguments.propose, "First add lowest cost, balanced and room to grow")
        .flag("--renew", arguments.renew, "First renew the proposed options that are out of date");
    CLI::App& serves =
        Command(program, call, "serves", "Give the most demand that some money, power or hardware meets", verbs::serves)
            .input("FILE", "A brief or a .rackplan")
            .option("--budget", "AMOUNT", arguments.budget, "The whole bill, in the plan's currency")
            .option("--kw", "KW", arguments.kilowatts, "The power of all that is added")
            .option("--gpus", "N", arguments.gpus, "The GPUs to buy, of whichever system serves most")
            .option("--type", "ID", arguments.type, "The system to serve it with")
            .option("--count", "N", arguments.count, "How many of that system; the default is 1")
            .output("Save the design, with the demand that it meets, here", false)
            .app();
    serves.get_option("--count")->needs("--type")->check(CLI::Range(1, bounds::mostDevices).description(""));
    serves.get_option("--gpus")->check(CLI::Range(1, 1'000'000).description(""));
}

const char* outputHelp(Report report) {
    switch (report) {
    case Report::Proposal: return "The PDF to write, or a .docx or .pptx";
    case Report::Quote:
    case Report::Investment: return "The PDF to write, or a .docx or .xlsx";
    case Report::Electrical:
    case Report::Mechanical: return "The PDF to write, or a .docx or .dxf";
    default: return "The PDF to write, or a .docx for Word";
    }
}

void declareReports(CLI::App& program, Invocation& call) {
    verbs::Arguments& arguments = call.arguments;
    CLI::App& reports = *program.add_subcommand("report", "Write a document")->require_subcommand(1);
    for (const Named<Report>& kind : namesOf<Report>) {
        Command command(reports, call, std::string(kind.key), std::string(kind.label), verbs::report);
        command.app().preparse_callback([&arguments, kind](std::size_t) { arguments.format = kind.key; });
        command.plan()
            .output(outputHelp(kind.value), true)
            .option("--paper", "SIZE", arguments.paper, "a4 or letter; the default is that of the plan's region, or a4")
            .option("--units", "SYSTEM", arguments.units, "metric or imperial; the default is the plan's")
            .option("--tenant", "NAME", arguments.tenant, "Limit it to what this tenant may see")
            .option("--revision", "NAME", arguments.revision, "Print it as it was issued");
        if (isOfOnePhase(kind.value)) {
            command.phase("Of this phase alone, with those before it standing");
        }
        if (kind.value == Report::Maintenance) {
            command.option("--out", "NAME", arguments.outages, "Take this out, as the failure table names it");
        }
        if (kind.value == Report::Audit) {
            command.flag("--airflow", arguments.withAirflow, "Append every room's temperature map");
        }
    }
}

void declareExchange(CLI::App& program, Invocation& call) {
    verbs::Arguments& arguments = call.arguments;
    Command(program, call, "import", "Make a plan from inventories in CSV, TSV or XLSX", verbs::importInventories)
        .sources("FILE", "Lists of devices, racks or power feeds", true)
        .output("The .rackplan to write", true)
        .option("--map", "FIELD=COLUMN", arguments.mappings, "Read a field from this heading, letter or number")
        .answers()
        .option("--into", "PLAN", arguments.input, "Bring this plan up to date, and list what changed")
        .option("--header-row", "N", arguments.headerRow, "The row of the headings, or 0 if there are none")
        .app()
        .get_option("--header-row")
        ->check(CLI::NonNegativeNumber.description(""));
    Command(program, call, "export", "Write a plan for other programs", verbs::exportFiles)
        .plan()
        .option("--format", "FORMAT", arguments.format, "inventory, xlsx, netbox, svg, png, dxf, cables or labels",
                true)
        .output("The file to write, or for netbox the folder", true)
        .option("--view", "VIEW", arguments.view, "For svg and png: front (the default), rear, floor or 3d")
        .option("--room", "NAME", arguments.room, "For svg, png and dxf: draw only this room");
    Command(program, call, "readings", "Set logs of power, temperature and GPU use against a plan", verbs::readings)
        .plan()
        .sources("LOG", "Logs to add to those that the plan holds", false)
        .answers()
        .flag("--use-peaks", arguments.usePeaks, "Let measured peaks stand in for nameplates")
        .output("Save the plan with its readings here", false);
}

void declareCatalog(CLI::App& program, Invocation& call) {
    CLI::App& catalog = *program.add_subcommand("catalog", "The built-in catalog, and your own")->require_subcommand(1);
    const Command list(catalog, call, "list", "List every item", verbs::listCatalog);
    Command(catalog, call, "import", "Add NetBox types or shared items to your own catalog", verbs::importCatalog)
        .sources("PATH", "YAML or JSON files, or folders of YAML", true);
    Command(catalog, call, "export", "Write items as a file to share", verbs::exportCatalog)
        .sources("ID", "The items; with none, all of your own", false)
        .output("The JSON file to write", true);
    Command(catalog, call, "update", "Show where a plan's figures differ from the catalog's", verbs::updatePlanItems)
        .plan()
        .output("Save the plan with the catalog's figures here", false);
}

void declarePrices(CLI::App& program, Invocation& call) {
    verbs::Arguments& arguments = call.arguments;
    CLI::App& prices =
        *program.add_subcommand("prices", "Your company's price book, which new plans use")->require_subcommand(1);
    Command(prices, call, "import", "Add price lists, or a colleague's price book", verbs::importPrices)
        .sources("FILE", "CSV, XLSX or .rackprices", true)
        .option("--currency", "CODE", arguments.currency, "That of a first list which names none; the default is USD")
        .answers();
    Command(prices, call, "list", "List its terms and its products", verbs::listPrices)
        .sources("WORD", "Only the products that have all of these", false)
        .flag("--internal", arguments.internal, "Show your costs too");
    Command(prices, call, "set", "Set its currency and its terms", verbs::setPriceTerms)
        .sources("TERMS", "Each as KEY=VALUE, such as tax=19%; no value clears a term", true);
    Command(prices, call, "export", "Write it as a file for a colleague, with your costs", verbs::exportPrices)
        .output("The .rackprices to write", true);
    Command(prices, call, "update", "Show where a plan's prices differ from the price book's", verbs::updatePlanPrices)
        .plan()
        .output("Save the plan with the price book's prices here", false);
}

/// CLI11 reports a misspelt command as a missing one.
std::string usageProblem(const CLI::App& program, const CLI::ParseError& problem) {
    const std::vector<std::string> strays = program.remaining(true);
    return strays.empty() ? problem.what() : "'" + strays.front() + "' is not known here";
}

} // namespace

std::variant<Invocation, verbs::ExitStatus> parseCommandLine(int argc, char** argv) {
    Invocation call;
    CLI::App program("Plan GPU datacenters from the command line.", "rackwright-cli");
    // On Windows a path such as /plans/hall.yaml would be taken for an option.
    program.allow_windows_style_options(false);
    program.set_version_flag("--version", "Rackwright " + std::string(productVersion()));
    program.add_flag("--json", call.arguments.json, "Print the result as JSON");
    program.add_option("--option", call.arguments.option, "Use this option of the plan, or 'baseline'")
        ->type_name("NAME");
    program.add_flag("--verbose", call.verbose, "Log to standard error");
    program.footer("--json, --option and --verbose go with any command.\nExit status: 0 done, 1 the plan is not ready, "
                   "2 bad input or usage.");
    program.fallthrough();
    program.require_subcommand(1);
    for (const auto declare : {declarePlanning, declareBenchmarks, declareFacility, declareLifecycle, declareCosts,
                               declareReports, declareExchange, declareCatalog, declarePrices}) {
        declare(program, call);
    }
    try {
        program.parse(argc, argv);
        return call;
    } catch (const CLI::Success& helpOrVersion) {
        program.exit(helpOrVersion);
        return verbs::Done;
    } catch (const CLI::ParseError& problem) {
        std::cerr << "rackwright-cli: " << usageProblem(program, problem) << "; see --help\n";
        return verbs::BadInput;
    }
}

} // namespace rackwright

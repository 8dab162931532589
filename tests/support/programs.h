#pragma once

#include <QStringList>
#include <QSysInfo>

#include <string>

namespace rackwright::test {

struct Finished {
    /// -1 if the program crashed or did not start.
    int status = -1;
    std::string out;
    std::string err;
};

/// Runs a program to its end, with no display.
Finished runProgram(const QString& program, const QStringList& arguments, const std::string& input = {});

/// Runs rackwright-cli. With `data`, it is as a user whose catalog and price book are in that folder.
Finished runCli(const QStringList& arguments, const std::string& input = {}, const QString& data = {});

bool hasProgram(const QString& name);

/// The files of a ZIP archive whose names end so, one after another.
std::string unzipped(const QString& path, const QString& ending);

/// The text that a reader could select in a PDF, with its lines joined by single spaces.
std::string textOfPdf(const QString& path);

} // namespace rackwright::test

/// Linux has every program that the tests use, so there nothing is skipped.
#define SKIP_WITHOUT_PROGRAM(name)                                                                                     \
    if (QSysInfo::kernelType() != "linux" && !rackwright::test::hasProgram(name))                                      \
    GTEST_SKIP() << (name) << " is not installed"

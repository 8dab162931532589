#pragma once

#include "core/assess/evaluation.h"

// What must be true before anyone signs, whether the plan can answer it or only a person can.
namespace rackwright {

struct ChecklistItem {
    std::string id;
    std::string area;
    std::string text;
    /// Its status and evidence come from the findings, and no answer changes them.
    bool computed = false;
    /// The user added it.
    bool own = false;
    /// A claim with no evidence stays open.
    AnswerStatus status = AnswerStatus::Open;
    /// It is open because the plan has a warning, and not for lack of an assessment.
    bool warned = false;
    std::string evidence;
    /// As it was entered.
    Answer answer;
};

using Checklist = std::vector<ChecklistItem>;

/// The items that apply to the plan, area by area, and then the user's own.
Checklist checklistOf(const Plan& plan, const Evaluation& evaluation);

/// An error for each item that a person marked as a blocker, and one finding for all that they have yet to answer.
/// None can be waived. It reads no finding of the evaluation, so it may be part of making one.
Findings checkAnswers(const Plan& plan, const Evaluation& evaluation);

/// The text of catalog/checklist.tsv.
const char* checklistTable();

} // namespace rackwright

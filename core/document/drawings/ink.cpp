#include "core/document/drawings/ink.h"

namespace rackwright {

ToneStyle styleOf(Tone tone) {
    switch (tone) {
    case Tone::Good: return {Ink::Good, Ink::GoodSoft, Ink::Good, "✓"};
    case Tone::Warn: return {Ink::Warn, Ink::WarnSoft, Ink::WarnFill, "!"};
    case Tone::Bad: return {Ink::Bad, Ink::BadSoft, Ink::BadFill, "✗"};
    default: return {Ink::Neutral, Ink::NeutralSoft, Ink::Faint, "?"};
    }
}

Tone toneOf(Verdict verdict) {
    switch (verdict) {
    case Verdict::Ready: return Tone::Good;
    case Verdict::Conditional: return Tone::Warn;
    default: return Tone::Bad;
    }
}

Tone toneOf(Severity severity) {
    switch (severity) {
    case Severity::Error: return Tone::Bad;
    case Severity::Warning: return Tone::Warn;
    default: return Tone::Neutral;
    }
}

Tone toneOf(BudgetState state) {
    switch (state) {
    case BudgetState::Over: return Tone::Bad;
    case BudgetState::NotAssessed: return Tone::Neutral;
    default: return Tone::Good;
    }
}

Ink inkOf(BudgetState state) {
    switch (state) {
    case BudgetState::Within: return Ink::Accent;
    case BudgetState::Tight: return Ink::WarnFill;
    case BudgetState::Over: return Ink::BadFill;
    default: return Ink::Faint;
    }
}

Ink inkOf(ItemKind kind) {
    switch (kind) {
    case ItemKind::GpuServer:
    case ItemKind::RackSystem:
    case ItemKind::Appliance: return Ink::Gpu;
    case ItemKind::Switch: return Ink::Network;
    case ItemKind::Storage: return Ink::Storage;
    case ItemKind::Server: return Ink::Server;
    case ItemKind::Panel: return Ink::Panel;
    default: return Ink::Facility;
    }
}

std::string withSign(Tone tone, std::string_view text) {
    return std::string(styleOf(tone).sign) + " " + std::string(text);
}

} // namespace rackwright

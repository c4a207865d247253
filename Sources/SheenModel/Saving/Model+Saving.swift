import SheenBase
import SheenBehaviors
import SheenValues

// The model as JSON, for the next daemon in the same boot. A member that is missing takes its default, and one that is
// not known is ignored, so daemons of different versions can take over from each other.
extension Model {
    /// Raised only if an older reader would misread a newer state.
    private static var formatVersion: Int { 1 }

    /// The model without what ends with the daemon anyway: recent keys, waiting clients, and the questions they wait
    /// for.
    package var lasting: Model {
        var model = self
        model.keyGuard = KeyGuard()
        model.keyTarget = nil
        model.waiters = Waiters()
        model.overlays.all = overlays.lasting
        return model
    }

    /// All that is ``lasting``, but for the configuration, the devices, and whether it has exited.
    package var saved: [UInt8] { JSONWriter.bytes(of: json, isExact: true) }

    private var json: JSON {
        let state = JSON([
            "version": JSON(Self.formatVersion), "overlays": overlays.saved, "theme": JSON(theme),
            "language": JSON(language?.code), "values": values.json, "promptMessage": JSON(promptMessage),
        ])
        // A tentative hand-over is not passed on, since the next daemon finds out for itself who has the card.
        let isAway = displays.isGivenUp && !isHandOverTentative
        let deadline = isHandOverTentative ? nil : handOverDeadline
        return JSON([
            "state": state.merging(splash.saved), "away": .bool(isAway), "displays": displays.saved,
            "quitsOnceAnswered": .bool(quitsOnceAnswered), "handOverDeadline": JSON(deadline),
            "lingering": .bool(isLingering), "screenSaver": screenSaver.saved,
        ])
    }

    package init(saved bytes: [UInt8], _ configuration: Configuration = Configuration()) throws(SheenError) {
        let json = JSON(parsing: bytes) ?? .null
        let state = json["state"]
        guard state["version"].integer == Self.formatVersion, let splash = Splash(saved: state) else {
            throw SheenError("the saved state is damaged, or of a version other than \(Self.formatVersion)")
        }
        self.init(configuration)
        self.splash = splash
        overlays = Overlays(saved: state["overlays"])
        promptMessage = state["promptMessage"].string ?? splash.failure ?? splash.message
        theme = state["theme"].string
        language = state["language"].string.flatMap { Language($0) }
        applyLanguage()
        if case .object(let names, let texts) = state["values"] {
            for index in names.indices.prefix(Limit.values) { values[names[index]] = texts[index].string ?? "" }
        }
        displays = DisplayState(saved: json["displays"])
        displays.isGivenUp = json["away"].isTrue
        quitsOnceAnswered = json["quitsOnceAnswered"].isTrue
        handOverDeadline = json["handOverDeadline"].number
        isLingering = json["lingering"].isTrue
        screenSaver = ScreenSaver(saved: json["screenSaver"])
    }

    /// The same state under another daemon's settings.
    package func configured(_ configuration: Configuration) -> Model {
        var model = self
        model.configuration = configuration
        model.applyLanguage()
        return model
    }
}

extension DisplayState {
    fileprivate var saved: JSON {
        JSON(["hasScreen": .bool(hasScreen), "showing": .bool(isShowing), "standingBy": .bool(isStandingBy)])
    }

    fileprivate init(saved json: JSON) {
        hasScreen = json["hasScreen"].isTrue
        isShowing = json["showing"].isTrue
        isStandingBy = json["standingBy"].isTrue
    }
}

extension ScreenSaver {
    fileprivate var saved: JSON {
        JSON(["question": JSON(counter: question), "idleSince": JSON(idleSince), "power": JSON(power.rawValue)])
    }

    fileprivate init(saved json: JSON) {
        question = json["question"].counter
        idleSince = json["idleSince"].number ?? 0
        power = json["power"].string.flatMap { DisplayPower(rawValue: $0) } ?? .on
    }
}

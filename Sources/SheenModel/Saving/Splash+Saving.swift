import SheenBase
import SheenProtocol
import SheenValues

extension Splash {
    var saved: JSON {
        JSON([
            "mode": JSON(mode.rawValue), "progress": progress.saved, "title": JSON(title), "message": JSON(message),
            "note": JSON(note), "failure": JSON(failure), "details": .array(details.lines.map { JSON($0) }),
            "droppedDetails": JSON(counter: details.dropped), "watch": JSON(script.map { Double($0) }),
            "steps": .array(stepProcesses.map { JSON(Double($0)) }), "estimate": estimate.saved,
            "lastReport": JSON(lastReport),
            "done": .bool(isDone), "checklist": checklist.saved, "notice": .bool(isNotice),
            "unattended": .bool(isUnattended), "setbacks": setbacks.saved, "caller": JSON(caller.map { Double($0) }),
            "job": JSON(job), "callerWorked": .bool(hasCallerWorked), "transfer": transferReport?.saved ?? .null,
        ])
    }

    init?(saved json: JSON) {
        guard let mode = json["mode"].string.flatMap({ SplashMode(rawValue: $0) }) else { return nil }
        func process(_ json: JSON) -> Int32? { json.counter.flatMap { Int32(exactly: $0) } }
        self.mode = mode
        progress = Progress(saved: json["progress"])
        title = json["title"].string
        message = json["message"].string ?? ""
        note = json["note"].string
        failure = json["failure"].string
        isDone = json["done"].isTrue && failure == nil
        isNotice = json["notice"].isTrue && failure == nil && !isDone
        isUnattended = json["unattended"].isTrue
        checklist = Checklist(saved: json["checklist"])
        setbacks = UnretriedFailures(saved: json["setbacks"])
        if let failure, setbacks.isEmpty {
            setbacks.add(UnretriedFailures.Entry(step: checklist.running, job: nil), text: failure)
        }
        details = LogLines(dropped: json["droppedDetails"].counter ?? 0)
        for line in json["details"].elements { details.append((line.string ?? "").withoutCredentials) }
        script = process(json["watch"])
        caller = process(json["caller"])
        job = json["job"].string
        hasCallerWorked = json["callerWorked"].isTrue
        stepProcesses = json["steps"].elements.compactMap(process)
        estimate = TimeEstimate(saved: json["estimate"])
        transferReport = TransferReport(saved: json["transfer"])
        lastReport = json["lastReport"].number ?? 0
    }
}

extension Splash.TransferReport {
    fileprivate var saved: JSON { figures.json.merging(JSON(["expiry": JSON(expiry)])) }

    fileprivate init?(saved json: JSON) {
        guard let expiry = json["expiry"].number else { return nil }
        figures = Transfer(bytes: json["bytes"].number, total: json["total"].number, speed: json["speed"].number)
        self.expiry = expiry
    }
}

extension UnretriedFailures {
    fileprivate var saved: JSON {
        let list = entries.map { JSON(["step": JSON($0.step), "job": JSON($0.job)]) }
        return JSON(["entries": .array(list), "text": JSON(text)])
    }

    fileprivate init(saved json: JSON) {
        entries = json["entries"].elements.prefix(Limit.steps).map {
            Entry(step: $0["step"].integer ?? 0, job: $0["job"].string)
        }
        text = json["text"].string ?? ""
    }
}

extension Checklist {
    fileprivate var saved: JSON {
        JSON(["command": JSON(Command.steps(steps).line), "current": JSON(current), "detail": JSON(detail)])
    }

    fileprivate init(saved json: JSON) {
        let line = json["command"].string ?? ""
        if case .steps(let steps)? = try? Command.parse(line: Array(line.utf8)) { self.steps = steps }
        current = (json["current"].integer ?? 0).clamped(to: 0...steps.count + 1)
        detail = json["detail"].string ?? ""
    }
}

extension Progress {
    fileprivate var saved: JSON {
        func pair(_ range: ClosedRange<Double>?) -> JSON {
            range.map { .array([JSON($0.lowerBound), JSON($0.upperBound)]) } ?? .null
        }
        return JSON([
            "reported": JSON(reported), "pulsing": .bool(isPulsing), "phase": pair(phase), "creep": pair(creep),
            "hidden": .bool(isHidden),
        ])
    }

    fileprivate init(saved json: JSON) {
        func range(_ pair: JSON) -> ClosedRange<Double>? {
            guard let low = pair.elements.first?.number, let high = pair.elements.last?.number else { return nil }
            return low <= high ? low...high : nil
        }
        reported = (json["reported"].number ?? 0).clamped(to: 0...1)
        isPulsing = json["pulsing"].isTrue
        isHidden = json["hidden"].isTrue
        phase = range(json["phase"])?.clamped(to: 0...1) ?? 0...1
        creep = range(json["creep"])
    }
}

extension TimeEstimate {
    fileprivate var saved: JSON {
        let list = samples.map { JSON(["time": JSON($0.time), "fraction": JSON($0.fraction)]) }
        return JSON(["samples": .array(list), "longestPause": JSON(longestPause), "secondsLeft": JSON(secondsLeft)])
    }

    fileprivate init(saved json: JSON) {
        samples = json["samples"].elements.suffix(Self.mostSamples).map {
            Sample(time: $0["time"].number ?? 0, fraction: $0["fraction"].number ?? 0)
        }
        longestPause = json["longestPause"].number ?? 0
        secondsLeft = json["secondsLeft"].number
    }
}

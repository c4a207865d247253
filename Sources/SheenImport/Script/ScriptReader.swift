import SheenBase

/// Reads a script as a compiler folds constants, and tells a scene of the calls that it finds.
///
/// Nothing is run: a loop's or a function's body is read once, with all that it changes taken as unknown, and where a
/// condition is not known both branches are read. Only a function whose result is known is read for each call.
final class ScriptReader {
    private enum Pass {
        case skip
        /// Turns the numbers that the code changes into counters.
        case findCounters
        case read
    }

    private static var deepest: Int { 100 }
    private static var mostVariables: Int { 5000 }
    /// The budget of tokens for reading functions again, since their calls can multiply.
    private static var mostRereadTokens: Int { 100_000 }
    /// The binary operators, from the lowest precedence to the highest.
    private static let operators: [[String]] = [
        ["||"], ["&&"], ["==", "!=", "<", "<=", ">", ">="], ["+", "-"], ["*", "/", "%"],
    ]

    private let tokens: [String]
    private let scene: ScriptScene
    private var position: Int = 0
    private var depth: Int = 0
    private var pass: Pass = .read
    private var mayHaveReturned: Bool = false
    /// The result of the function that is being read. Nil before its first `return`.
    private var result: ScriptValue?
    private var readFunctions: [Int] = []
    /// The functions that have given a known result, and are not being read.
    private var rereadableFunctions: [Int] = []
    private var rereadTokens: Int = 0
    /// A hash of the chain of calls that led here, so that each call of a function gives its sprites other origins.
    private var caller: Int = 0
    private var variables: [(name: String, value: ScriptValue)] = []

    init(_ tokens: [String], into scene: ScriptScene) {
        self.tokens = tokens
        self.scene = scene
    }

    func read() {
        while position < tokens.count { statement() }
        scene.isAnimating = true
        readFunction(scene.onNormal, with: [])
        readFunction(scene.onRefresh, with: [])
        readFunction(scene.onProgress, with: [.unknown, .counter(.init(step: 1, followsProgress: true))])
    }

    // MARK: Statements

    private func statement() {
        guard descend() else { return }
        defer { depth -= 1 }
        scene.counter = nil
        if take("{") {
            while position < tokens.count && !take("}") { statement() }
        } else if take("if") {
            let condition = take("(") ? list(until: ")").first?.number : nil
            branch(isTaken: condition.map { $0 != 0 })
            if take("else") { branch(isTaken: condition.map { $0 == 0 }) }
        } else if take("for") || take("while") {
            loopHead()
            body()
        } else if take("return") {
            let value = next == ";" || next == "}" ? .unknown : expression()
            if pass == .read && result == nil { result = scene.isCertain ? value : .unknown }
            mayHaveReturned = true
        } else if next == "fun" {
            _ = operand()
        } else if !take(";") {
            _ = expression()
            _ = take(";")
        }
    }

    private func branch(isTaken: Bool?) {
        let outer = (pass: pass, isCertain: scene.isCertain)
        if isTaken == false && pass == .read { pass = .skip }
        if isTaken == nil || pass == .findCounters { scene.isCertain = false }
        statement()
        pass = outer.pass
        scene.isCertain = outer.isCertain
    }

    /// `for (i = 1; i < 9; …)` makes `i` a counter with those bounds.
    private func loopHead() {
        guard take("(") else { return }
        let first = expression().number
        guard take(";") else {
            _ = list(until: ")")
            return
        }
        let name = advance()
        let isInclusive = take("<=")
        let limit = isInclusive || take("<") ? expression().number : nil
        let most = (limit ?? .infinity) - (isInclusive ? 0 : 1)
        _ = list(until: ")")
        if pass == .read { set(name, .counter(.init(least: limit == nil ? 0 : first ?? 0, most: most))) }
    }

    private func body() {
        if pass == .read {
            let start = position
            pass = .findCounters
            statement()
            pass = .read
            position = start
        }
        statement()
    }

    @discardableResult
    private func readFunction(_ function: ScriptValue, with arguments: [ScriptValue]) -> ScriptValue {
        guard case .function(let start) = function else { return .unknown }
        let isNew = !readFunctions.contains(start)
        guard isNew || (rereadableFunctions.contains(start) && rereadTokens < Self.mostRereadTokens) else {
            return .unknown
        }
        if isNew { readFunctions.append(start) }
        rereadableFunctions.removeAll { $0 == start }
        let outer = (position: position, mayHaveReturned: mayHaveReturned, result: result, caller: caller)
        caller = origin
        position = start
        mayHaveReturned = false
        result = nil
        var rest = arguments[...]
        while position < tokens.count && !take(")") {
            if !take("(") && !take(",") { set(advance(), rest.popFirst() ?? .unknown) }
        }
        if isNew { body() } else { statement() }
        if !isNew { rereadTokens += position - start }
        let value = result ?? .unknown
        if value.isKnown { rereadableFunctions.append(start) }
        position = outer.position
        mayHaveReturned = outer.mayHaveReturned
        result = outer.result
        caller = outer.caller
        return value
    }

    private var origin: Int { caller &* 1_000_003 &+ position }

    // MARK: Expressions

    private func expression(from level: Int = 0) -> ScriptValue {
        guard level < Self.operators.count else { return operand() }
        var value = expression(from: level + 1)
        while Self.operators[level].contains(next) {
            let sign = advance()
            let other = expression(from: level + 1)
            if case .counter(let counter) = other, case .text = value { scene.counter = counter }
            value = value.applying(sign, other)
        }
        return value
    }

    private func list(until end: String) -> [ScriptValue] {
        var values: [ScriptValue] = []
        while position < tokens.count && !take(end) {
            if !take(",") && !take(";") { values.append(expression()) }
        }
        return values
    }

    private func operand() -> ScriptValue {
        guard descend() else { return .unknown }
        defer { depth -= 1 }
        let token = advance()
        if let text = token.after("\"") { return .text(text) }
        if let number = Double(decimal: token) { return .number(number) }
        switch token {
        case "-": return operand().applying("*", .number(-1))
        case "!": return operand().applying("==", .number(0))
        case "(": return path(from: "", list(until: ")").last ?? .unknown)
        case "fun":
            let name = next == "(" ? "" : advance()
            let function = ScriptValue.function(position)
            let outer = (pass: pass, mayHaveReturned: mayHaveReturned)
            pass = .skip
            if take("(") { _ = list(until: ")") }
            statement()
            pass = outer.pass
            mayHaveReturned = outer.mayHaveReturned
            if pass == .read && !name.isEmpty { set(name, function) }
            return function
        default: return path(from: (token == "global" || token == "local") && take(".") ? advance() : token, .unknown)
        }
    }

    /// A name with its members, indices and calls, and an assignment to it.
    private func path(from start: String, _ initial: ScriptValue) -> ScriptValue {
        var name = start
        // The name without its indices, which stands for all of an array's elements.
        var series = start
        var result = initial
        var value: ScriptValue { name.isEmpty ? result : lookUp(name) ?? lookUp(series) ?? .unknown }
        while true {
            var member = ""
            if take("[") {
                let index = list(until: "]").first
                if case .counter(let counter) = index { scene.counter = counter }
                name += "[\(index?.number?.decimalText ?? "")]"
                series += "[]"
                continue
            }
            if take(".") { member = advance() } else if next != "(" { break }
            if take("(") {
                result = call(member, of: name, value, list(until: ")"))
                name = ""
                series = ""
            } else {
                // A sprite keeps its members under whichever name it is handed on.
                if case .sprite(let sprite) = value {
                    name = "sprite \(sprite.origin)"
                    series = name
                }
                name = (name + "." + member).cut(toBytes: 200)
                series = (series + "." + member).cut(toBytes: 200)
            }
        }
        guard ["=", "+=", "-=", "*=", "/=", "%=", "++", "--"].contains(next) else { return scene.paced(value) }
        let sign = advance()
        let other = sign.hasSuffix("=") ? expression() : .number(1)
        let new = sign == "=" ? other : value.applying(String(utf8: sign.utf8.prefix(1)), other)
        assign(new, to: name, in: series, replacing: value)
        return new
    }

    /// - Parameter member: The method's name, or empty if `name` itself is the function called.
    private func call(_ member: String, of name: String, _ receiver: ScriptValue, _ arguments: [ScriptValue])
        -> ScriptValue
    {
        guard pass == .read else { return .unknown }
        switch receiver {
        case .function where member.isEmpty: return readFunction(receiver, with: arguments)
        case .picture, .sprite: break
        // Otherwise, asking a text or any other unknown thing for its size would get the screen's size from the scene.
        default: if member.hasPrefix("Get") && name != "Window" && name != "Plymouth" { return .unknown }
        }
        return scene.call(member.isEmpty ? name : member, on: receiver, arguments, at: origin)
    }

    // MARK: Variables

    private func assign(_ new: ScriptValue, to name: String, in series: String, replacing old: ScriptValue) {
        if pass == .findCounters, let before = old.number {
            let isSteady = scene.isCertain && !mayHaveReturned
            set(name, .counter(.init(step: isSteady ? (new.number ?? before) - before : 0)))
        }
        guard pass == .read else { return }
        // A counter that may be set back to its start is still a counter.
        if case .counter = old, !scene.isCertain { return }
        set(name, new)
        guard name != series else { return }
        // Pictures that are put into an array one by one are frames too.
        if case .picture(let frame) = new, case .picture(var frames) = lookUp(series), frame.paths.count == 1 {
            frames.paths += frame.paths
            return set(series, .picture(frames))
        }
        set(series, new)
    }

    private func lookUp(_ name: String) -> ScriptValue? { variables.last { $0.name == name }?.value }

    private func set(_ name: String, _ value: ScriptValue) {
        if let index = variables.lastIndex(where: { $0.name == name }) {
            variables[index].value = value
            return
        }
        if variables.count < Self.mostVariables { variables.append((name, value)) } else { giveUp() }
    }

    // MARK: Tokens

    private var next: String { position < tokens.count ? tokens[position] : "" }

    private func advance() -> String {
        defer { position += 1 }
        return next
    }

    private func take(_ token: String) -> Bool {
        guard next == token else { return false }
        position += 1
        return true
    }

    private func descend() -> Bool {
        guard depth < Self.deepest else {
            giveUp()
            return false
        }
        depth += 1
        return true
    }

    private func giveUp() {
        scene.draft.omit("The script is too intricate to be read to its end.")
        position = tokens.count
    }
}

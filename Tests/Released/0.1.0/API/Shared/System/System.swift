func useSheenError(_ error: SheenError) {
    isDescribedError(SheenError.self)
    let _: SheenError = SheenError(string)
    let _: String = error.description
}

func makeEventLoop(clock: EventLoop.Clock) throws(SheenError) {
    isClass(EventLoop.self)
    let _: EventLoop = try EventLoop()
    let _: EventLoop = try EventLoop(clock: clock)
}

func useEventLoop(_ loop: EventLoop) {
    let _: Double = loop.now
    loop.run()
    loop.run(for: double)
    loop.stop()
}

func useClock(_ clock: EventLoop.Clock) {
    isHashableAndSendable(EventLoop.Clock.self)
    switch clock {
    case .real, .manual: break
    }
}

func useLog(sink: @escaping (Log.Level, String) -> Void) {
    let _: Log = Log(sink)
    let _: Log = Log.standardError
}

func useLevel(_ level: Log.Level) {
    isHashableAndSendable(Log.Level.self)
    isRawRepresentable(Log.Level.self, by: Int.self)
    let _: Log.Level = Log.Level(rawValue: int)!
    switch level {
    case .error, .warning, .info: break
    }
}

func useWipedBytes(_ bytes: WipedBytes) {
    isClass(WipedBytes.self)
    isRandomAccess(WipedBytes.self, of: UInt8.self)
    let _: any Equatable = bytes
    let _: WipedBytes = WipedBytes()
    let _: Int = bytes.startIndex
    let _: Int = bytes.endIndex
    let _: UInt8 = bytes[int]
    let _: Bool = bytes == bytes
}

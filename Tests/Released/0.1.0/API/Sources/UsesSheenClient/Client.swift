func useClient(_ client: SplashClient) {
    isSendable(SplashClient.self)
    let _: SplashClient = SplashClient()
    let _: SplashClient = SplashClient(socketPath: optionalString)
    let _: String = client.socketPath
}

func report(to client: SplashClient, mode: SplashMode, process: Int32?) throws(ClientError) {
    try client.progress(optionalDouble)
    try client.progress(optionalDouble, duration: optionalDouble)
    try client.phase(from: double, to: double)
    try client.phase(from: double, to: double, seconds: optionalDouble)
    try client.title(string)
    try client.message(string)
    try client.note(string)
    try client.log(string)
    try client.fail(string)
    try client.mode(mode)
    try client.mode(mode, watching: process)
    try client.sync()
    try client.quit()
    try client.quit(keepingPicture: bool)
}

func askAndBlock(_ client: SplashClient) throws(ClientError) {
    let _: SplashClient.Choice = try client.alert(string)
    let _: SplashClient.Choice = try client.alert(
        string, message: string, buttons: strings, defaultButton: optionalInt, timeout: optionalDouble)
}

func askAndAwait(_ client: SplashClient) async throws {
    let _: SplashClient.Choice = try await client.alert(string)
    let _: SplashClient.Choice = try await client.alert(
        string, message: string, buttons: strings, defaultButton: optionalInt, timeout: optionalDouble)
}

func useChoice(_ choice: SplashClient.Choice) {
    isEquatableAndSendable(SplashClient.Choice.self)
    let _: Int = choice.index
    let _: String = choice.title
    let _: Bool = choice.timedOut
}

func useSplashMode(_ mode: SplashMode) {
    isHashableAndSendable(SplashMode.self)
    isCaseIterable(SplashMode.self)
    isRawRepresentable(SplashMode.self, by: String.self)
    let _: SplashMode = SplashMode(rawValue: string)!
    switch mode {
    case .boot, .update, .shutdown, .reboot: break
    }
}

func useClientError(_ error: ClientError) {
    isDescribedError(ClientError.self)
    let _: String = error.description
    switch error {
    case .noDaemon(var reason): settable(&reason, as: String.self)
    case .noAnswer(var reason): settable(&reason, as: String.self)
    case .refused(var refusal): settable(&refusal, as: Refusal.self)
    }
}

func useRefusal(_ refusal: Refusal) {
    isDescribedError(Refusal.self)
    let _: Refusal.Code = refusal.code
    let _: String = refusal.description
}

func useCode(_ code: Refusal.Code) {
    isEquatableAndSendable(Refusal.Code.self)
    let _: [Refusal.Code] = [.unknownCommand, .badArgument, .denied, .limit, .cancelled, .unavailable]
    let _: String = code.name
}

func useTouch(_ touch: Touch) {
    isEquatableAndSendable(Touch.self)
    let _: Touch.Phase = touch.phase
    let _: Point = touch.location
    let _: Point = touch.translation
    let _: Point = touch.velocity
    let _: Bool = touch.isDrag
}

func usePhase(_ phase: Touch.Phase) {
    isHashableAndSendable(Touch.Phase.self)
    switch phase {
    case .began, .moved, .ended, .cancelled: break
    }
}

func useKey(_ key: Key) {
    isEquatableAndSendable(Key.self)
    switch key {
    case .character(var scalar): settable(&scalar, as: Unicode.Scalar.self)
    case .enter, .escape, .backspace, .tab, .backTab, .clear: break
    case .up, .down, .left, .right, .pageUp, .pageDown, .home, .end: break
    }
}

func useCalibration(_ calibration: inout Calibration, matrix: [Double]) {
    isEquatableAndSendable(Calibration.self)
    let _: Calibration = Calibration()
    let _: Calibration = Calibration(matrix: matrix)!
    settable(&calibration.rotation, as: Rotation?.self)
}

import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

struct AnimationTests {
    let layer = makeLayer(0, 0, 10, 10, fill: .color(.white))
    let scene = Scene(20, 20)

    init() { scene.root.sublayers = [layer] }

    @Test(arguments: [
        (Curve.easeIn, [0.42, 0, 1, 1]), (.easeOut, [0, 0, 0.58, 1]), (.easeInOut, [0.42, 0, 0.58, 1]),
        (.standard, [0.25, 0.1, 0.25, 1]),
    ])
    func curvesPassThroughTheirBezier(curve: Curve, controls: [Double]) {
        for t in stride(from: 0.0, through: 1, by: 0.05) {
            func bezier(_ a: Double, _ b: Double) -> Double {
                3 * pow(1 - t, 2) * t * a + 3 * (1 - t) * t * t * b + pow(t, 3)
            }
            #expect(abs(curve.progress(at: bezier(controls[0], controls[2])) - bezier(controls[1], controls[3])) < 1e-6)
        }
    }

    @Test func aNewTargetStartsFromTheScreenAndTheOldCompletionRunsOnce() {
        var calls: [String] = []
        layer.$cornerRadius.animate(to: 10, Timing(duration: 1, curve: .linear)) { calls.append("first \($0)") }
        scene.update(at: 5)
        scene.update(at: 5.5)
        layer.$cornerRadius.animate(to: 1, Timing(duration: 1, curve: .linear)) { calls.append("second \($0)") }
        scene.update(at: 6)
        #expect(abs(layer.cornerRadius - 3) < 1e-9)
        #expect(!scene.isSettled)
        for time in [6.5, 7] { scene.update(at: time) }
        #expect(calls == ["first false", "second true"])
        #expect(layer.cornerRadius == 1)
        #expect(scene.isSettled)
        #expect(scene.nextFrame == nil)
    }

    @Test func aGroupCompletesWithItsLastMember() {
        var calls: [Bool] = []
        let group = AnimationGroup { calls.append($0) }
        layer.$opacity.animate(to: 0, Timing(duration: 1), completion: group.join())
        layer.$scale.animate(to: 2, Timing(duration: 1, delay: 1), completion: group.join())
        for time in [0, 1.5] { scene.update(at: time) }
        #expect(calls.isEmpty)
        scene.update(at: 2)
        #expect(calls == [true])
    }

    @Test func delaysAndPausesNeedNoFrames() {
        layer.$cornerRadius.animate(to: 4, Timing(duration: 1, curve: .linear, delay: 2, repeatingEvery: 10))
        scene.update(at: 0)
        #expect(scene.nextFrame == 2)
        #expect(scene.isSettled)
        scene.update(at: 4)
        #expect(abs(scene.nextFrame! - 12) < 1e-6)
        #expect(layer.cornerRadius == 4)
        scene.update(at: 2_592_002.25)
        #expect(abs(layer.cornerRadius - 1) < 1e-6)
    }

    @Test(arguments: [0.3, 0.8, 1, 2])
    func springsSolveTheirEquation(ratio: Double) {
        let omega = 2 * Double.pi / 0.5
        let step = 1e-5
        var offset = 100.0
        var speed = -300.0
        layer.position.x = offset
        layer.$position.snap(
            to: Point(x: 0, y: layer.position.y), Spring(dampingRatio: ratio, period: 0.5),
            velocity: Point(x: speed, y: 0))
        for frame in 0..<30 {
            scene.update(at: Double(frame) * 0.02)
            #expect(abs(layer.position.x - offset) < 0.03)
            for _ in 0..<2000 {
                speed -= (2 * ratio * omega * speed + omega * omega * offset) * step
                offset += speed * step
            }
        }
    }

    @Test func pushGravityAndBounceFollowTheClosedForm() {
        layer.frame = Rect(x: 0, y: 100, width: 250, height: 180)
        var hasLanded = false
        layer.fly(
            push: Point(x: 0, y: 20), gravity: Point(x: 0, y: -1), boundary: Boundary(.top, at: -190, elasticity: 0.4)
        ) { hasLanded = $0 }
        let speed = 100 * 20 / 4.5
        let impact = (speed * speed + 2 * 1000 * 290).squareRoot()
        let hit = (speed + impact) / 1000
        func top(at time: Double) -> Double {
            scene.update(at: time)
            return layer.frame.y
        }
        for time in [0, 0.2, 0.9, hit] { #expect(abs(top(at: time) - (100 + speed * time - 500 * time * time)) < 1e-3) }
        #expect(abs(top(at: hit + 0.4 * impact / 1000) - (-190 + pow(0.4 * impact, 2) / 2000)) < 1e-3)
        #expect(abs(top(at: hit + 0.8 * impact / 1000) + 190) < 1e-3)
        #expect(!hasLanded)
        // The bounces form a geometric series.
        #expect(abs(top(at: hit + 2 * impact / 1000 * 0.4 / 0.6) + 190) < 1e-6)
        #expect(hasLanded)
    }

    @Test func thePathIsTheSameAtAnyFrameRate() {
        let paths = [15, 60, 144].map { rate -> [Double] in
            let card = makeLayer(0, -180, 250, 180)
            let scene = Scene(20, 20, card)
            card.$position.snap(to: Point(x: 125, y: 200))
            return (0...3 * rate).compactMap { frame in
                scene.update(at: Double(frame) / Double(rate))
                if frame == rate / 3 {
                    card.fly(
                        push: Point(x: 0, y: 20), gravity: Point(x: 0, y: -1),
                        boundary: Boundary(.top, at: -190, elasticity: 0.4))
                }
                return frame % (rate / 3) == 0 ? card.position.y : nil
            }
        }
        #expect(Set(paths[0]).count > 6)
        for path in paths { #expect(zip(path, paths[0]).allSatisfy { abs($0 - $1) < 1e-6 }) }
    }
}

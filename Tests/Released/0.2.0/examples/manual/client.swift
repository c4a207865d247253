import SheenClient

let splash = SplashClient()
try splash.progress(42)
try splash.send(["progress", "3/8", "--curve", "linear"])

var question = AlertRequest("Restart now?")
question.buttons = ["Restart", "Later"]
question.timeout = 30
print(try splash.alert(question).title)

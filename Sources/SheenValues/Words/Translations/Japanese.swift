extension Translation {
    static var japanese: Translation {
        Translation(
            "ja",
            """
            boot = 起動中
            update = アップデートをインストール中
            shutdown = シャットダウン中
            reboot = 再起動中
            failure = 問題が発生しました
            update-note = 電源を切らないでください。
            update-failure = アップデートに失敗しました
            stopped = プログラムが途中で停止しました。
            done = 完了
            update-done = アップデートが完了しました
            retry = 失敗しました。もう一度お試しください。
            continue = 続ける
            caps-lock = Caps Lock がオンです
            reveal = 表示
            conceal = 隠す
            help = ヘルプ
            extra = その他
            yes = はい
            no = いいえ
            close = 閉じる
            back = 戻る
            year = 年
            month = 月
            day = 日
            hour = 時
            minute = 分
            details = 詳細
            no-details = 表示する内容はまだありません。
            ok = OK
            cancel = キャンセル
            shift = Shift
            erase = 削除
            percent = {}%
            seconds-left = 残り1分未満です。
            minute-left = 残り約1分です。
            minutes-left = 残り約{}分です。
            hours-left = 残り約{}時間です。
            size-units = B|kB|MB|GB|TB
            decimal-mark = .
            size-of = {} / {}
            speed = {}/秒
            playground-radius = 角の半径
            playground-grabber = ハンドル
            playground-edge = 端に固定
            playground-dim = 背景を暗くする
            playground-stack = 別のシートを開く
            playground-stacked = 別のシート
            """)
    }
}

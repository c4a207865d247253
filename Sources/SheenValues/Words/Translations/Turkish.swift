extension Translation {
    static var turkish: Translation {
        Translation(
            "tr",
            """
            boot = Başlatılıyor
            update = Güncelleme yükleniyor
            shutdown = Kapatılıyor
            reboot = Yeniden başlatılıyor
            failure = Bir hata oluştu
            update-note = Cihazı kapatmayın.
            update-failure = Güncelleme başarısız oldu
            stopped = Program tamamlanmadan durdu.
            done = Tamamlandı
            update-done = Güncelleme yüklendi
            retry = İşlem başarısız. Yeniden deneyin.
            continue = Devam
            caps-lock = Caps Lock açık
            reveal = Göster
            conceal = Gizle
            help = Yardım
            extra = Diğer
            yes = Evet
            no = Hayır
            close = Kapat
            back = Geri
            year = Yıl
            month = Ay
            day = Gün
            hour = Saat
            minute = Dakika
            details = Ayrıntılar
            no-details = Henüz gösterilecek bir şey yok.
            ok = Tamam
            cancel = İptal
            shift = Shift
            erase = Sil
            percent = %{}
            seconds-left = Bir dakikadan az kaldı.
            minute-left = Yaklaşık bir dakika kaldı.
            minutes-left = Yaklaşık {} dakika kaldı.
            hours-left = Yaklaşık {} saat kaldı.
            size-units = B|kB|MB|GB|TB
            decimal-mark = ,
            size-of = {} / {}
            speed = {}/sn
            playground-radius = Köşe yarıçapı
            playground-grabber = Tutamaç
            playground-edge = Kenara bağlı
            playground-dim = Arka planı karart
            playground-stack = Başka bir panel aç
            playground-stacked = Başka bir panel
            """)
    }
}

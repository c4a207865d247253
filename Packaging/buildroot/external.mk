include $(BR2_EXTERNAL_SHEEN_PATH)/package/sheen/sheen.mk

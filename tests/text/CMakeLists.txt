timing_test(text timing_text)

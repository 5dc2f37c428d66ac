timing_test(record timing::timing)

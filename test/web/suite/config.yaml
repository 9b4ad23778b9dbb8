driver_sources:
  - selenium:
      enabled: true
      capabilities:
        # Tests serve test/web on a free port, and give its address with --capabilities.
        browserURL: http://127.0.0.1:8000/

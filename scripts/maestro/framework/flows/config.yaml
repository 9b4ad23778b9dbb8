flows:
  - api-demos/*
  - gallery/*

# Marks everything in submissions/, with one folder or file for each student, named for their id.
# This repository holds the key. Keep it private, and give no student access to it.
name: Grade

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - name: Refuse to publish marks
        if: ${{ !github.event.repository.private }}
        run: |
          echo "::error::This repository is public, so anyone can read its key. Make it private, and reissue the sheets."
          exit 1
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install linquiz
        run: pip install --quiet .github/linquiz/linquiz-*.whl
      - name: Grade
        run: linquiz grade quiz submissions --junit quiz/results/junit.xml
      - name: Keep the gradebook, the report and the feedback
        if: ${{ !cancelled() && github.event.repository.private }}
        uses: actions/upload-artifact@v7
        with:
          name: results
          path: quiz/results

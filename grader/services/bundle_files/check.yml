# Shows how each answer is read, and tries code on the handout's examples. It gives no marks.
name: Check my work

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install linquiz
        run: pip install --quiet .github/linquiz/linquiz-*.whl
      - name: Check
        shell: bash
        run: |
          shopt -s nullglob
          work=(./answers*.txt ./*.py ./*.ipynb)
          if [ ${#work[@]} -eq 0 ]; then
            echo "There is nothing to check. Put answers.txt and any code in the top folder."
            exit 0
          fi
          # The starters hold the examples, in case you have removed them from your own file.
          for starter in .github/linquiz/*.starter; do
            cp "$starter" "_$(basename "$starter").py"
          done
          linquiz check "${work[@]}" 2>&1 | tee "$RUNNER_TEMP/check.txt" || status=$?
          sed 's/^/    /' "$RUNNER_TEMP/check.txt" >> "$GITHUB_STEP_SUMMARY"
          exit "${status:-0}"

name: survival-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - jupyterlab>=4.6
  - ipykernel>=7.4
  - ipywidgets>=8.1
  - charset-normalizer>=3.4
  - matplotlib-base>=3.10
  - numpy>=2.0
  - pandas>=2.2
  - python-calamine>=0.6
  - pip
  - pip:
      - jupyterlab-deck>=0.2
      - -e .

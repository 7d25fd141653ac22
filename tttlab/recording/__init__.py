"""Records a search, and shows it step by step in words and pictures.

In the order in which a search passes through them:

textbook     runs the function that the options choose
tracer       watches its calls, and line_log notes the lines that each call runs
recorder     makes a Node for each call
steps        lists what happened at the nodes, in order
recording    holds the nodes and the steps. It is what `record` returns
narration    gives the sentence for a step, and cuts gives the one for a cutoff
scenes       chooses the nodes to draw at a step
walkthrough  keeps the step that a stepper is showing
"""

"""Forms for the values of a document, and the property panel that is made of them.

A field is declared once, and a `Form` shows it for one entry or for several:

    form = Form(document, [
        Field("text", "Text", sorts.LINES),
        Field("size", "Size", sorts.number(low=0.5, unit="mm"), default="4"),
        Field("frame", "Frame", sorts.numbers("left", "top", "width", "height")),
        Field("align", "Align", sorts.choice({"left": "Left", "centre": "Centre"}), default="centre"),
        Field("line", "Line", sorts.number(step=0.1), when=lambda entry: entry.has("stroke")),
    ], bare="image")
    form.open([("pieces", "card", "face", 1)])

The form then follows the document by itself. Each change is one undo step, and so is a run of typing.
An empty field shows what applies in its place: its family's value, or else its default. `sorts` lists the
editors; a new one is a subclass of `Editor`.
"""

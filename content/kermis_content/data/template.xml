<!-- Each question has one right answer and one or more wrong ones. Write & as &amp; and < as &lt;.
     For a sound, put its file beside this file and add sound="name.mp3" to a text or an answer. -->
<pack title="My questions">
  <question>
    <text>Which of these is a mammal?</text>
    <answer right="yes">A dolphin</answer>
    <answer>A shark</answer>
    <answer>A penguin</answer>
  </question>
  <question>
    <text>The sun is a star.</text>
    <answer right="yes">True</answer>
    <answer>False</answer>
  </question>
</pack>

<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string-array name="countries">
        <item>Brazil</item>
        <item>Canada</item>
        <item>Germany</item>
        <item>India</item>
        <item>Japan</item>
        <item>Kenya</item>
    </string-array>
</resources>
